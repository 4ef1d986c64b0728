"""Message records, as `ta read-chat` writes them."""

from textaccess.chat.formats.base import LineFormat
from textaccess.chat.message import Message
from textaccess.errors import DataError
from textaccess.io.lines import Line
from textaccess.io.records import parse_record


def _parse(line: Line) -> Message | None:
    record = parse_record(line)
    try:
        return None if record is None else Message.from_record(record)
    except DataError as error:
        raise DataError(f"{line.place}: {error}") from error


FORMAT = LineFormat("records", '{"ta":1,"speaker":"ana","text":"text"}', lambda: _parse)
