"""ZNC's log module. The date is only in the file's name."""

import os
import re

from textaccess.chat.formats.base import line_format
from textaccess.chat.formats.irc import SPEECH, STAMP, event, speech, stamped
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_LINE = re.compile(rf"\[{STAMP}\]\s+(?:(?P<event>\*\*\*\ )|{SPEECH})", re.VERBOSE)
_NAMED_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)-?([01]\d)-?([0-3]\d)\.log")


def _parse(line: Line) -> Message | None:
    match = _LINE.match(line.text)
    if match is None:
        return None
    named = _NAMED_DATE.search(os.path.basename(line.file))
    time = stamped(match["date"] or ("-".join(named.groups()) if named else None), match["time"])
    return event(line, match.end(), time) if match["event"] else speech(line, match, time)


FORMAT = line_format("znc", lambda: _parse)
