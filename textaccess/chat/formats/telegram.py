"""Telegram Desktop's result.json, of one chat or of a whole account."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from textaccess.chat.dates import iso_time
from textaccess.chat.formats.base import JsonFormat, Post, Reading, field_of, list_of, text_of
from textaccess.chat.message import Message
from textaccess.chat.recent import Recent

_CHATS = ("chats.list.item.", "left_chats.list.item.")
_PATHS = frozenset({"messages.item", *(chat + part for chat in _CHATS for part in ("name", "id", "messages.item"))})


def _read(values: Iterable[tuple[str, Any]], _: Reading) -> Iterator[Post]:
    about: dict[str, Any] = {}
    channel = None
    uses: Counter[str] = Counter()
    speakers: Recent[str, str] = Recent()
    for path, value in values:
        if not path.endswith("messages.item"):
            key = path.rpartition(".")[2]
            # A chat's id follows its name, so anything after an id belongs to the next chat.
            about = {key: value} if "id" in about else about | {key: value}
            continue
        if about:
            channel = text_of(about, "name") or f"chat {about.get('id')}"
            uses[channel] += 1
            channel += f" {about.get('id')}" * (uses[channel] > 1)
            about = {}
            speakers.clear()
        message = _message(value, speakers)
        is_elsewhere = field_of(value, "reply_to_peer_id") is not None
        answers = None if is_elsewhere or message.kind == "event" else text_of(value, "reply_to_message_id")
        yield Post(message, channel, answers)


def _message(record: Any, speakers: Recent[str, str]) -> Message:
    is_speech = any(field_of(record, key) is not None for key in ("from", "from_id"))
    role = "from" if is_speech else "actor"
    pieces = list_of(record, "text") or [text_of(record, "text") or ""]
    text = "".join(piece if isinstance(piece, str) else text_of(piece, "text") or "" for piece in pieces)
    speaker_id = text_of(record, f"{role}_id")
    message = Message(
        text=text if is_speech else text or (text_of(record, "action") or "").replace("_", " "),
        speaker=text_of(record, role) or speaker_id,
        speaker_id=speaker_id,
        time=iso_time(text_of(record, "date")) or iso_time(text_of(record, "date_unixtime")),
        kind="message" if is_speech else "event",
        message_id=text_of(record, "id"),
        addressee=speakers.get(f"user{text_of(next(filter(None, pieces), None), 'user_id')}"),
    )
    if is_speech and speaker_id and message.speaker:
        speakers.touch(speaker_id, message.speaker)
    return message


FORMAT = JsonFormat(
    "telegram",
    r'"(?:date_unixtime|from_id|actor_id|personal_information|left_chats|chats)"\s*:'
    r'|"about"\s*:\s*"[^"]*Telegram|"type"\s*:\s*"(?:\w+_(?:chat|group|supergroup|channel)|saved_messages)"',
    _PATHS,
    _read,
)
