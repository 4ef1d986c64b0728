"""What a chat format provides, and what it is given."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from textaccess.chat.markup import plain_text
from textaccess.chat.message import Message
from textaccess.io.lines import Line

LineParser = Callable[[Line], Message | None]
# The fit of a format that shows in a header or two, however long its messages are. A format that reads
# nearly every line still wins.
HEADER_FIT = 0.85


class Post(NamedTuple):
    """A message as its format has it. The reader turns the ids into indices."""

    message: Message
    channel: str | None = None
    answers: str | None = None  # the id of the message that it replies to
    under: str | None = None  # the id of its thread


@dataclass(frozen=True)
class Reading:
    """One input, and the user's choices for it."""

    name: str
    warn: Callable[[str], None]
    unparsed: Callable[[Line], None]
    date_order: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class TextFormat:
    name: str
    fit: Callable[[Sequence[Line], Reading], float]  # from 0 to 1, for an input's first lines that are not blank
    read: Callable[[Iterable[Line], Reading], Iterator[Post]]


@dataclass(frozen=True)
class JsonFormat:
    name: str
    marks: str  # a pattern that the start of such a document matches
    paths: frozenset[str]
    read: Callable[[Iterable[tuple[str, Any]], Reading], Iterator[Post]]


def line_format(name: str, parser: Callable[[], LineParser]) -> TextFormat:
    """A format with one message a line. `parser` makes a fresh parser, which may remember the date."""
    return TextFormat(name, partial(_share_parsed, parser), partial(_parse_each, parser))


def _share_parsed(parser: Callable[[], LineParser], head: Sequence[Line], _: Reading) -> float:
    parse = parser()
    return sum(parse(line) is not None for line in head) / len(head)


def _parse_each(parser: Callable[[], LineParser], lines: Iterable[Line], reading: Reading) -> Iterator[Post]:
    parse = parser()
    return (Post(parse(line) or unparsed_event(line, reading)) for line in lines)


def unparsed_event(line: Line, reading: Reading) -> Message:
    """A line that cannot be parsed is kept, so that line numbers never shift."""
    if line.text.strip():
        reading.unparsed(line)
    return from_line(line, 0, "event")


def from_line(line: Line, start: int, kind: str, speaker: str | None = None, time: str | None = None) -> Message:
    """A message whose text is the rest of the line from `start`."""
    text = plain_text(line.text[start:]).strip()
    return Message(text=text, speaker=speaker and plain_text(speaker), time=time, kind=kind, origin=((line,), start))


def blocks_under_headers(lines: Iterable[Line], is_header: Callable[[Line], object]) -> Iterator[list[Line]]:
    """Each header with the lines below it. A line above the first header stands alone."""
    block: list[Line] = []
    for line in lines:
        if is_header(line):
            if block:
                yield block
            block = [line]
        elif block:
            block.append(line)
        else:
            yield [line]
    if block:
        yield block


def field_of(value: Any, *path: str) -> Any:
    """A nested field of an export's JSON, or None where a step is missing or is no object."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_of(value: Any, *path: str) -> str | None:
    """The same for a name, an id or a text, which some exports write as numbers."""
    found = field_of(value, *path)
    if type(found) is float and found.is_integer():
        found = int(found)  # as a spreadsheet or pandas writes an id
    return str(found) if type(found) in (str, int, float) and found != "" else None


def list_of(value: Any, *path: str) -> list[Any]:
    found = field_of(value, *path)
    return found if isinstance(found, list) else []
