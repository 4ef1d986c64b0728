"""The Ubuntu IRC corpus's layout, also with a channel and a date before each line."""

import re

from textaccess.chat.formats.base import from_line, line_format
from textaccess.chat.formats.irc import SPEECH, speech, stamped
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_LINE = re.compile(
    rf"""(?:\S+\ (?P<date>\d{{4}}-\d\d-\d\d)\ )?
    (?:\[(?P<time>\d\d?:\d\d(?(date)(?::\d\d)?))\]\s+{SPEECH} | ===(?:\ (?P<subject>\S+)\ ?|$))""",
    re.VERBOSE,
)
# Logs of 2004 and 2005 write actions with === too, so only the wording tells an event.
_EVENT = re.compile(
    r"\s*(?:\[.*\]\s+)?(?:has (?:joined|left) [#&]|has quit\b|is now known as\b|was kicked (?:off|from)\b"
    r"|(?:has )?changed the topic\b|\[[+-]\w)"
)
_SERVER_NOTICE = re.compile(r"mode/|\.\.\[topic/|Topic for #|Netsplit |[\w-]+(?:\.[\w-]+){2,} ")


def _parse(line: Line) -> Message | None:
    match = _LINE.match(line.text)
    if match is None:
        return None
    if match["time"]:
        return speech(line, match, stamped(match["date"], match["time"]))
    subject = match["subject"]
    if subject is None or _SERVER_NOTICE.match(line.text, match.start("subject")):
        return from_line(line, match.start("subject") if subject else match.end(), "event")
    if _EVENT.match(line.text, match.end()):
        return from_line(line, match.start("subject"), "event", subject)
    return from_line(line, match.end(), "action", subject)


FORMAT = line_format("ubuntu-irc", lambda: _parse)
