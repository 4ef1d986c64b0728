"""Message records, as `ta read-chat` writes them."""

from collections.abc import Iterable, Iterator, Sequence

from textaccess.chat.formats.base import Post, Reading, TextFormat
from textaccess.chat.message import Message
from textaccess.errors import DataError
from textaccess.io.lines import Line
from textaccess.io.records import parse_record


def _fit(head: Sequence[Line], _: Reading) -> float:
    return float(parse_record(head[0]) is not None)


def _read(lines: Iterable[Line], reading: Reading) -> Iterator[Post]:
    for line in lines:
        if record := parse_record(line):
            try:
                message = Message.from_record(record)
            except DataError as error:
                raise DataError(f"{line.place}: {error}") from error
            yield Post(message, channel=record.get("log"))
        elif line.text.strip():
            raise DataError(f"{line.place}: expected a record like those above it; give each log its own file")


FORMAT = TextFormat("records", _fit, _read)
