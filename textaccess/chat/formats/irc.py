"""What the logs of IRC clients share."""

import re

from textaccess.chat.dates import month_number
from textaccess.chat.formats.base import from_line
from textaccess.chat.markup import plain_text
from textaccess.chat.message import Message
from textaccess.io.lines import Line

RANKS = "@+%&~"
CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:\ ?[AaPp][Mm])?"
# The stamp is a setting in every client.
STAMP = rf"(?:(?P<date>\d{{4}}-\d\d-\d\d)[\ T])?(?P<time>{CLOCK})"
SPEECH = r"""(?:<(?P<speaker>[^<>]+)>(?:\t\ ?|\s|$)
    | \*\s(?P<actor>\S+)\s*
    | -(?P<notifier>[^\s:/(!]+)(?:[:/(]\S+)?-(?:\s|$))"""

_SUBJECT = re.compile(
    r"(?:Joins|Parts|Quits): (\S+)|(\S+) (?:[(\[].*[)\]] +)?(?:has (?:joined|left|quit)|is now known as)"
)
_SERVICE = re.compile(r"(?i).*serv|.*\..*|global")
_LONG_DATE = re.compile(r"(\w{3})\w* +(\d{1,2}),? (?:[\d:]+ )?(\d{4})|(\d{1,2}) (\w{3})\w* (\d{4})")


def nick(written: str) -> str:
    return plain_text(written).strip().lstrip(RANKS) or written


def stamped(date: str | None, time: str) -> str:
    return f"{date}T{time}" if date else time


def speech(line: Line, match: re.Match[str], time: str) -> Message:
    """The message, action or notice of a match that ends in SPEECH."""
    if match["notifier"] and _SERVICE.fullmatch(match["notifier"]):
        return from_line(line, match.start("notifier") - 1, "event", time=time)
    name = match["speaker"] or match["actor"] or match["notifier"]
    return from_line(line, match.end(), "action" if match["actor"] else "message", nick(name), time)


def event(line: Line, start: int, time: str | None) -> Message:
    """An event. One about someone who joins, leaves or is renamed has that person as its speaker."""
    message = from_line(line, start, "event", time=time)
    if subject := _SUBJECT.match(message.text):
        message.speaker = nick(subject[1] or subject[2])
    return message


def long_date(text: str) -> str | None:
    """The date in `Tue Mar 04 23:55:02 2025`. None if the month's name is not English."""
    match = _LONG_DATE.search(text)
    if match is None:
        return None
    name, day, year = match.group(1, 2, 3) if match[1] else match.group(5, 4, 6)
    month = month_number(name)
    return f"{year}-{month:02}-{int(day):02}" if month else None
