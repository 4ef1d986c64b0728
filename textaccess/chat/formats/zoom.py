"""Zoom's saved chat, in its current, its one-line and its cloud-recording form."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from textaccess.chat.formats.base import HEADER_FIT, Post, Reading, TextFormat, blocks_under_headers, unparsed_event
from textaccess.chat.formats.irc import stamped
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_FROM = "From|Von|De|Da|Van|Från|Fra|Od|От"
_TO = "to|an|à|a|para|aan|naar|till|til|do|кому"
_HEADER = re.compile(
    rf"""(?:(?P<date>\d{{4}}-\d\d-\d\d)\ )?(?P<time>\d\d:\d\d:\d\d)
    (?:\s+(?i:{_FROM})\s+(?:(?P<people>.+?)\ :(?:\ |$)|(?P<alone>.+):\s*$) | \t(?P<recorded>[^\t]+):\t)""",
    re.VERBOSE,
)
_SEPARATOR = re.compile(rf"\s+(?i:{_TO})\s+")
_PRIVATE = re.compile(r"\((?i:direct message|privately)\)\s*$")
_REACTION = re.compile(r'Reacted to ["“].*["”] with \S+$|Removed an? \S+ reaction from ["“].*["”]$', re.DOTALL)
_REPLY = re.compile(r'Replying to ["“](.*?)(?:\.\.\.|…)?["”]:?[ \t]*(?:\n|$)', re.DOTALL)
_OPENING_LINES = 5
_REMEMBERED_MESSAGES = 2000


def _fit(head: Sequence[Line], _: Reading) -> float:
    return HEADER_FIT * any(_HEADER.match(line.text) for line in head[:_OPENING_LINES])


def _read(lines: Iterable[Line], reading: Reading) -> Iterator[Post]:
    earlier: deque[Message] = deque(maxlen=_REMEMBERED_MESSAGES)
    names: set[str] = set()
    for first, *rest in blocks_under_headers(lines, lambda line: _HEADER.match(line.text)):
        header = _HEADER.match(first.text)
        if header is None:
            if first.text.strip():
                yield Post(Message(text=unparsed_event(first, reading).text, kind="event"))
            continue
        below = [re.sub(r"^(?:\t| {1,8})", "", line.text.rstrip()) for line in rest]
        text = "\n".join([first.text[header.end() :], *below]).strip()
        reply = _REPLY.match(text)
        quoted = " ".join(reply[1].split()) if reply else None
        target = (
            next((each for each in earlier if " ".join(each.text.split()).startswith(quoted)), None) if quoted else None
        )
        message = Message(
            text=text[reply.end() :].strip() if reply else text,
            speaker=header["recorded"] or _sender(header["people"] or header["alone"], not header["people"], names),
            time=stamped(header["date"], header["time"]),
            kind="event" if _REACTION.match(text) else "message",
            message_id=f"line {first.number}",
        )
        names.add(message.speaker or "")
        if message.kind == "message":
            earlier.appendleft(message)
        yield Post(message, answers=target.message_id if target else None)


def _sender(people: str, has_recipient: bool, known: set[str]) -> str:
    """Cut `Sender to Recipient`. Either name may hold " to " itself."""
    people = people.strip()
    splits = [
        (people[: each.start()], each[0], _PRIVATE.sub("", people[each.end() :]).strip())
        for each in _SEPARATOR.finditer(people)
    ]
    for sender, separator, recipient in reversed(splits):
        if recipient in known or recipient.lower() == "everyone" or separator.startswith("  "):
            return sender
    if not splits or not (has_recipient or _PRIVATE.search(people)):
        return people
    # Clients that write "To" tell it apart from a "to" inside a name.
    return max(reversed(splits), key=lambda split: (split[0] in known, split[1].strip().istitle()))[0]


FORMAT = TextFormat("zoom", _fit, _read)
