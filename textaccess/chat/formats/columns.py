"""Rows of named values as messages, for tables and for a user's own JSON."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from textaccess.chat.dates import Stamp, parse_stamp, with_times
from textaccess.chat.formats.base import Post, Reading, text_of
from textaccess.chat.message import FIELDS, Message
from textaccess.errors import DataError, UsageError

# The likelier name comes first. Case, spaces and punctuation are ignored.
USUAL_NAMES = {
    "text": "text message content body msg messagetext messagecontent utterance comment nachricht mensaje",
    "speaker": "speaker author sender username displayname nick nickname user from name authorname sendername "
    "speakername participant autor absender auteur userid authorid senderid",
    "time": "timestamp datetime time ts createdat created sentat sent zeit uhrzeit",
    "date": "date day datum fecha",
    "speaker_id": "speakerid authorid userid senderid fromid",
    "id": "messageid msgid id",
    "reply_to": "replyto replytoid replytomessageid inreplyto parentid parent",
    "thread": "threadid thread threadts",
    "channel": "channel channelname room",
}


def check_roles(columns: Mapping[str, str]) -> None:
    if unknown := columns.keys() - USUAL_NAMES.keys():
        raise UsageError(f"a column cannot have the role {min(unknown)!r}; choose from {', '.join(USUAL_NAMES)}")


def find_columns(names: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    """Map each role to the name of its column, where there is one."""
    known = {_key(name): name for name in reversed(list(names))}
    found = {}
    for role, usual in USUAL_NAMES.items():
        wanted = [_key(given[role])] if role in given else usual.split()
        taken = {_key(name) for other, name in given.items() if other != role}
        if name := next((known[key] for key in wanted if key in known and key not in taken), None):
            found[role] = name
    return found


def has_chat_columns(names: Iterable[str], given: Mapping[str, str]) -> bool:
    return {"text", "speaker", *given} <= find_columns(names, given).keys()


def missing_columns(place: str, names: Iterable[str], given: Mapping[str, str]) -> DataError:
    names = list(names)
    role = min({"text", "speaker", *given} - find_columns(names, given).keys())
    return DataError(
        f"{place}: no column gives the {role}; name one with --column {role}=NAME. The columns are {', '.join(names)}"
    )


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def read_rows(rows: Iterable[tuple[Mapping[str, Any], Mapping[str, str]]], reading: Reading) -> Iterator[Post]:
    """Each row comes with its columns. A row's other values pass through as fields."""
    parsed = (_parse(row, columns) for row, columns in rows)
    unread = None
    for post, time in with_times(parsed, reading.date_order, reading.name, reading.warn):
        unread = unread or (None if time else post.message.time)
        post.message.time = time or post.message.time
        yield post
    if unread:
        reading.warn(f"{reading.name}: kept times such as {unread!r} as text; ISO 8601 times would help the model")


def _parse(row: Mapping[str, Any], columns: Mapping[str, str]) -> tuple[Post, Stamp | None]:
    def value(role: str) -> str | None:
        name = columns.get(role, "")
        inner = ("name", "username", "id") if role in ("speaker", "channel") else ("id", "text")
        found = text_of(row, name) or next(filter(None, (text_of(row, name, key) for key in inner)), None)
        return (found or "").strip() or None

    time, day = value("time"), value("date")
    stamp = parse_stamp(time or day) if time or day else None
    if stamp and not stamp.numbers and day and (dated := parse_stamp(day)):
        stamp = dated._replace(clock=stamp.clock)
    message = Message(
        text=(value("text") or "").replace("\r\n", "\n"),
        speaker=value("speaker"),
        time=time or day,
        kind="message" if value("speaker") or value("speaker_id") else "event",
        speaker_id=value("speaker_id"),
        message_id=value("id"),
        extra={name: own for name, own in row.items() if name not in FIELDS and name not in columns.values()},
    )
    return Post(message, value("channel"), value("reply_to"), value("thread")), stamp
