"""What a chat format provides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from textaccess.chat.markup import plain_text
from textaccess.chat.message import Message
from textaccess.io.lines import Line

LineParser = Callable[[Line], Message | None]


@dataclass(frozen=True)
class LineFormat:
    """A format with one message a line. `parser` makes a fresh parser, which may remember a log's date."""

    name: str
    example: str
    parser: Callable[[], LineParser]

    def fit(self, head: Sequence[Line]) -> float:
        """The share of these lines that the format can read."""
        parse = self.parser()
        return sum(parse(line) is not None for line in head) / len(head)

    def read(self, lines: Iterable[Line], on_unparsed: Callable[[Line], None]) -> Iterator[Message]:
        parse = self.parser()
        for line in lines:
            message = parse(line)
            if message is None:
                # Kept, so that line numbers never shift.
                message = from_line(line, 0, "event")
                if line.text.strip():
                    on_unparsed(line)
            yield message


def from_line(line: Line, start: int, kind: str, speaker: str | None = None, time: str | None = None) -> Message:
    """A message whose text is the rest of the line from `start`."""
    return Message(
        text=plain_text(line.text[start:]).strip(),
        speaker=speaker and plain_text(speaker),
        time=time,
        kind=kind,
        origin=(line, start),
    )
