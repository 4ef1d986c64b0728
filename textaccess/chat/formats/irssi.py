"""irssi's logs."""

import re

from textaccess.chat.formats.base import from_line, line_format
from textaccess.chat.formats.irc import SPEECH, STAMP, event, long_date, nick, speech, stamped
from textaccess.chat.message import Message
from textaccess.io.lines import Line

# Themes put other brackets around the nick.
_LINE = re.compile(
    rf"{STAMP}[\ \xa0]*(?:(?P<event>-!-\ )|{SPEECH}|(?P<themed>[(\[][\ @+%&~]?\S+?[)\]]|[@+%&~]?\S+\ ?[|│>])\ )",
    re.VERBOSE,
)
_MARKER = re.compile("--- (?=Log opened|Log closed|Day changed)")


class _Parser:
    def __init__(self) -> None:
        self._date: str | None = None

    def __call__(self, line: Line) -> Message | None:
        if marker := _MARKER.match(line.text):
            self._date = long_date(line.text)
            return event(line, marker.end(), None)
        match = _LINE.match(line.text)
        if match is None:
            return None
        time = stamped(match["date"] or self._date, match["time"])
        if themed := match["themed"]:
            return from_line(line, match.end(), "message", nick(themed[themed[0] in "([" : -1]), time)
        return event(line, match.end(), time) if match["event"] else speech(line, match, time)


FORMAT = line_format("irssi", _Parser)
