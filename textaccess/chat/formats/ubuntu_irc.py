"""The Ubuntu IRC corpus's layout, also with a channel and a date before each line."""

import re

from textaccess.chat.formats.base import LineFormat, from_line
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_LINE = re.compile(
    r"""
    (?:\S+\ (?P<date>\d{4}-\d\d-\d\d)\ )?
    (?:\[(?P<time>\d{1,2}:\d\d(?::\d\d)?(?:\ ?[AaPp][Mm])?)\]\s+
        (?:<[ @+%&~]?(?P<speaker>[^<>]+?)\ ?>\t?(?:\ |$|(?<=\t))
         | \*\s(?P<actor>\S+)\s*
         | -(?P<notifier>[^\s:/]+)(?:[:/]\S+)?-(?:\s|$))
     | ===(?:\ (?P<subject>\S+)\ ?|$))
    """,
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
    date, time, speaker, actor, notifier, subject = match.groups()
    if time is not None:
        time = f"{date}T{time}" if date else time
        return from_line(line, match.end(), "action" if actor else "message", speaker or actor or notifier, time)
    if subject is None or _SERVER_NOTICE.match(line.text, match.start("subject")):
        return from_line(line, match.start("subject") if subject else match.end(), "event")
    if _EVENT.match(line.text, match.end()):
        return from_line(line, match.start("subject"), "event", subject)
    return from_line(line, match.end(), "action", subject)


FORMAT = LineFormat("ubuntu-irc", "[12:57] <ana> text", lambda: _parse)
