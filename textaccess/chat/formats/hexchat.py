"""HexChat's logs. Only the lines that open a session give the year."""

import re

from textaccess.chat.dates import month_number
from textaccess.chat.formats.base import line_format
from textaccess.chat.formats.irc import CLOCK, SPEECH, event, speech, stamped
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_LINE = re.compile(rf"(?P<month>[^\W\d]+)\.?\ +(?P<day>\d\d?)\ (?P<time>{CLOCK})\ (?:{SPEECH}|\S*\t)", re.VERBOSE)
_SESSION = re.compile(r"\*\*\*\* .*\d:\d\d.* (\d{4})\s*$")
# Actions and events look alike. A user@host shows an event in any language.
_EVENT = re.compile(
    r"""Now\ talking\ on|Topic\ for|Disconnected|Looking\ up|Connect(?:ing|ed)|You\ (?:are|have)\ |Channel\ \#|\[
    | \S+\ (?:\(\S+@\S+\)|has\ (?:joined$|joined\ \#|left(?:$|\ [(\#])|quit\ \(|kicked|changed\ the\ topic)
        |is\ now\ known\ as|sets\ (?:mode|ban|quiet|channel)|(?:gives|removes)\ (?:channel|voice|ban)|is\ away\ \()""",
    re.VERBOSE,
)


class _Parser:
    def __init__(self) -> None:
        self._year: int | None = None
        self._month = 0

    def __call__(self, line: Line) -> Message | None:
        if session := _SESSION.match(line.text):
            self._year, self._month = int(session[1]), 0
            return event(line, 0, None)
        match = _LINE.match(line.text)
        if match is None:
            return None
        time = stamped(self._date(match["month"], int(match["day"])), match["time"])
        if match["actor"] and _EVENT.match(line.text, match.start("actor")):
            return event(line, match.start("actor"), time)
        is_speech = match["speaker"] or match["actor"] or match["notifier"]
        return speech(line, match, time) if is_speech else event(line, match.end(), time)

    def _date(self, name: str, day: int) -> str | None:
        month = month_number(name)
        if month is None or self._year is None:
            return None
        self._year += month < self._month
        self._month = month
        return f"{self._year}-{month:02}-{day:02}"


FORMAT = line_format("hexchat", _Parser)
