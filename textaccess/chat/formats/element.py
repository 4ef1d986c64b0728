"""Element's JSON export of a Matrix room."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from textaccess.chat.dates import iso_time
from textaccess.chat.formats.base import JsonFormat, Post, Reading, field_of, text_of
from textaccess.chat.message import Message
from textaccess.chat.recent import Recent

_QUOTED_PARENT = re.compile(r"\A> (?:\* )?<@[^>]+>.*\n(?:>.*\n)*\n?")
_OPENING_PILL = re.compile(r"""(?s)(?:<mx-reply>.*</mx-reply>)?(?:<p>)?<a href=["']https://matrix\.to/#/([^"'?]+)""")


def _read(values: Iterable[tuple[str, Any]], _: Reading) -> Iterator[Post]:
    names: Recent[str, str] = Recent()
    speakers: Recent[str, str] = Recent()
    for _path, event in values:
        kind, content, sender = text_of(event, "type"), field_of(event, "content"), text_of(event, "sender") or ""
        if kind == "m.room.member" and (name := text_of(content, "displayname")):
            names.touch(text_of(event, "state_key") or sender, name)
        relation = field_of(content, "m.relates_to")
        body = text_of(content, "body")
        is_speech = (
            kind in ("m.room.message", "m.sticker") and bool(content) and text_of(relation, "rel_type") != "m.replace"
        )
        answers = text_of(relation, "m.in_reply_to", "event_id")
        pill = _OPENING_PILL.match(text_of(content, "formatted_body") or "")
        message = Message(
            text=_QUOTED_PARENT.sub("", body) if body and answers else body or text_of(content, "membership") or "",
            speaker=names.get(sender) or sender.lstrip("@").partition(":")[0] or None,
            speaker_id=sender or None,
            time=iso_time(text_of(event, "origin_server_ts")),
            kind="event" if not is_speech else "action" if text_of(content, "msgtype") == "m.emote" else "message",
            message_id=text_of(event, "event_id"),
            addressee=speakers.get(unquote(pill[1])) if pill and is_speech else None,
        )
        if not is_speech:
            yield Post(message)
            continue
        speakers.touch(sender, message.speaker or "")
        # A falling-back reply only points at the thread's latest message.
        answers = None if field_of(relation, "is_falling_back") else answers
        under = text_of(relation, "event_id") if text_of(relation, "rel_type") == "m.thread" else None
        yield Post(message, answers=answers, under=under)


FORMAT = JsonFormat("element", r'"(?:room_name|origin_server_ts)"\s*:', frozenset({"messages.item"}), _read)
