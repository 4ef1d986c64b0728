"""WeeChat's logger: a stamp, a prefix and the text, with tabs between."""

import re

from textaccess.chat.formats.base import from_line, line_format
from textaccess.chat.formats.irc import STAMP, event, nick, stamped
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_LINE = re.compile(
    rf"{STAMP}(?:\.\d+)?Z?\t(?:\ *\*\t(?P<actor>\S+)\ ?|\ *(?P<prefix>[^\s:]*)\t|(?=\ ?\*\*\*\*\ ))", re.VERBOSE
)


def _parse(line: Line) -> Message | None:
    match = _LINE.match(line.text)
    if match is None:
        return None
    time, prefix = stamped(match["date"], match["time"]), match["prefix"] or ""
    if match["actor"]:
        return from_line(line, match.end(), "action", nick(match["actor"]), time)
    # The prefixes of events are settings, but no nick is made of arrows and dashes alone.
    if not any(character.isalnum() or character in "_[]`^{}|" for character in prefix):
        return event(line, match.end(), time)
    return from_line(line, match.end(), "message", nick(prefix.strip("<>")), time)


FORMAT = line_format("weechat", lambda: _parse)
