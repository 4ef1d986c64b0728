"""DiscordChatExporter's JSON."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from textaccess.chat.dates import iso_time
from textaccess.chat.formats.base import JsonFormat, Post, Reading, field_of, list_of, text_of
from textaccess.chat.message import Message

# Kinds that the exporter has no name for come as numbers. These two are bots' answers to commands.
_SPEECH = ("default", "reply", "20", "23")


def _name(person: Any) -> str | None:
    return text_of(person, "nickname") or text_of(person, "name")


def _read(values: Iterable[tuple[str, Any]], _: Reading) -> Iterator[Post]:
    for _path, record in values:
        kind = (text_of(record, "type") or "default").strip().lower()
        names = {text_of(person, "id"): _name(person) for person in list_of(record, "mentions")}
        message = Message(
            text=_with_names(text_of(record, "content") or "", names),
            speaker=_name(field_of(record, "author")),
            speaker_id=text_of(record, "author", "id"),
            time=iso_time(text_of(record, "timestamp")),
            kind="message" if kind in _SPEECH else "event",
            message_id=text_of(record, "id"),
        )
        # Pins and forwards have a reference too.
        yield Post(message, answers=text_of(record, "reference", "messageId") if kind == "reply" else None)


def _with_names(text: str, names: dict[str | None, str | None]) -> str:
    return re.sub(r"<@!?(\d+)>", lambda match: f"@{names.get(match[1]) or match[1]}", text)


FORMAT = JsonFormat("discord", r'"(?:guild|dateRange|exportedAt)"\s*:', frozenset({"messages.item"}), _read)
