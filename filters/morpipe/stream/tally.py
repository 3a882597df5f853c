"""The exit status of a command that turns records into something else."""

from dataclasses import dataclass

from morpipe.stream.errors import ExitStatus
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Records, RecordStream


def outcome(failures: int, keep_going: bool) -> ExitStatus:
    return ExitStatus.FAILED if failures and not keep_going else ExitStatus.DONE


@dataclass
class FailureTally:
    """Counts the failed records that pass through `watch`."""

    failed: int = 0

    def watch(self, records: Records) -> RecordStream:
        """A record is counted after its consumer has had it, which may have failed it."""
        for record in records:
            yield record
            self.failed += "error" in record

    def finish(self, keep_going: bool) -> ExitStatus:
        if self.failed:
            warn(f"{counted(self.failed, 'record')} failed")
        return outcome(self.failed, keep_going)
