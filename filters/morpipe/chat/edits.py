"""Changes to a transcript's lines. What is not changed here comes out byte for byte."""

from morpipe.chat.transcript import OUR_TIERS, ChatUtterance, Line, Transcript

TierNames = tuple[str, str]

_COMMENT = "Tiers by morpipe "


class Edits:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.lines = transcript.lines.copy()  # a line may become several, or none
        self.overwritten: list[Line] = []  # old tiers that were changed or removed
        self._newline = _line_end(transcript.lines[0]) or b"\n"

    def set_tiers(self, utterance: ChatUtterance, names: TierNames, mor: str, gra: str) -> None:
        """Put tiers where the old ones stood, or else beside their like."""
        first, second = utterance.tier(names[0]), utterance.tier(names[1])
        new_mor, new_gra = f"%{names[0]}:\t{mor}", f"%{names[1]}:\t{gra}"
        if first and second:
            self._overwrite(first, mor, new_mor)
            self._overwrite(second, gra, new_gra)
        elif first:
            self._overwrite(first, mor, new_mor)
            self._insert(first.stop, new_gra)
        elif second:
            self._overwrite(second, gra, new_gra)
            self._insert(second.start, new_mor)
        else:
            above = [utterance.main, *(t for t in utterance.tiers if t.name in OUR_TIERS)][-1]
            self._insert(above.stop, new_mor)
            self._insert(above.stop, new_gra)
        self.remove_tiers(utterance, names, but=(first, second))

    def remove_tiers(
        self, utterance: ChatUtterance, names: TierNames, but: tuple[Line | None, ...] = ()
    ) -> None:
        for tier in utterance.tiers:
            if tier.name in names and tier not in but:
                self.overwritten.append(tier)
                self._clear(tier)

    def set_main(self, utterance: ChatUtterance, text: str) -> None:
        """`text` is all that follows the speaker's code, line ends included."""
        main = utterance.main
        self._clear(main)
        self.lines[main.stop - 1] = self.transcript.lines[main.start][: main.indent] + text.encode()

    def set_comment(self, text: str) -> None:
        """Write our one @Comment over the last run's, or else above the first gem or utterance."""
        transcript, line = self.transcript, f"@Comment:\t{_COMMENT}{text}"
        for header in transcript.headers:
            if header.name == "comment" and transcript.text(header).startswith(_COMMENT):
                self._replace(header, line)
                return
        gems = (header for header in transcript.headers if header.name in ("bg", "g"))
        start = min(below.start for below in (transcript.utterances[0].main, *gems))
        self.lines[start] = line.encode() + self._newline + self.lines[start]

    def result(self) -> bytes:
        return self.transcript.bom + b"".join(self.lines)

    def _overwrite(self, tier: Line, text: str, line: str) -> None:
        if self.transcript.text(tier) != text:  # an equal tier keeps its wrapping
            self.overwritten.append(tier)
            self._replace(tier, line)

    def _replace(self, old: Line, line: str) -> None:
        if old.stop - old.start > 1:
            self._clear(old)
        self.lines[old.stop - 1] = line.encode() + _line_end(self.transcript.lines[old.stop - 1])

    def _clear(self, line: Line) -> None:
        self.lines[line.start : line.stop] = [b""] * (line.stop - line.start)

    def _insert(self, index: int, line: str) -> None:
        """Add a line after the one before `index`. A file may end without a line end."""
        end = _line_end(self.transcript.lines[index - 1])
        self.lines[index - 1] += line.encode() + end if end else self._newline + line.encode()


def _line_end(line: bytes) -> bytes:
    return line[len(line.rstrip(b"\r\n")) :]
