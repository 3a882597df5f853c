"""The exit status of a command that turns records into something else."""

from dataclasses import dataclass

from morpipe.stream.errors import Status
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Records, Stream


def outcome(failures: int, keep_going: bool) -> Status:
    return Status.FAILED if failures and not keep_going else Status.DONE


@dataclass
class Tally:
    """Counts the failed records that pass through `watch`."""

    failed: int = 0

    def watch(self, records: Records) -> Stream:
        """A record is counted after its consumer has had it, which may have failed it."""
        for record in records:
            yield record
            self.failed += "error" in record

    def finish(self, keep_going: bool) -> Status:
        if self.failed:
            warn(f"{counted(self.failed, 'record')} failed")
        return outcome(self.failed, keep_going)
