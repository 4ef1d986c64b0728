"""Plain `name: text` lines with no times."""

import re

from textaccess.chat.formats.base import from_line, line_format
from textaccess.chat.message import Message
from textaccess.io.lines import Line

# Up to four words. A line that opens with a time or with JSON belongs to another format.
_LINE = re.compile(r"""\s*(?![\[(]?\d+[:./-]\d|["{#*-])([^\s:]{1,40}(?: [^\s:]{1,30}){0,3}) ?:(?:\s|$)""")


def _parse(line: Line) -> Message | None:
    match = _LINE.match(line.text)
    return from_line(line, match.end(), "message", match[1]) if match else None


FORMAT = line_format("transcript", lambda: _parse)
