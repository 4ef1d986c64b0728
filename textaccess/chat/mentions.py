"""Direct mentions: who a message names first, and the same message without that (thesis, section 5.1)."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from textaccess.chat.markup import plain_text, raw_offset
from textaccess.chat.message import Message
from textaccess.chat.recent import OPEN_LOGS, Recent
from textaccess.errors import UsageError

PADDING = ".,;:?!"
MAX_NAME_LENGTH = 80

_FIRST_TOKEN = re.compile(r"[ \t]*([^ \t\r\n]+)[ \t]*")
_WORD_END = re.compile(r"[\s:,]|[.;?!]+(?:\s|$)|$")
_LABEL_END = re.compile(r"[:,](?!//)")
_PHONE = re.compile(r"\+[\d()\u2010\u2011-]+")
_AFTER_NAME = re.compile(r"[.,;:?!]*(?:[ \t]+|$)")
_RENAME = re.compile(r"(?:is|are) now known as (\S+)")


def renamed_to(message: Message) -> str | None:
    """The speaker's new name, if the message is a rename."""
    match = message.kind == "event" and message.speaker and _RENAME.search(message.text)
    return match[1] if match else None


class Addressees:
    """Finds `name:`, `name,` and `@name` at the start of a message, in any case, for those who have spoken."""

    def __init__(self) -> None:
        self._names: Recent[str, str] = Recent()

    def observe(self, message: Message) -> None:
        """Fill in the message's addressee, unless it has one, and remember its speaker."""
        if message.kind == "message" and message.addressee is None:
            message.addressee = self.leading_name(message.text)[0]
        self.remember(message)

    def remember(self, message: Message) -> None:
        if message.speaker is None:
            return
        if message.kind != "event":
            self._names.touch(_name_key(message.speaker), message.speaker)
        elif (new := renamed_to(message)) and _name_key(message.speaker) in self._names:
            self._names.touch(_name_key(new), new)

    def leading_name(self, text: str) -> tuple[str | None, int]:
        """The longest known name that the text starts with, and where it ends."""
        start = len(text) - len(text.lstrip())
        has_at = text.startswith("@", start)
        found: tuple[str | None, int] = (None, 0)
        for end in (_WORD_END if has_at else _LABEL_END).finditer(text, start, start + MAX_NAME_LENGTH):
            name = self._names.get(_name_key(text[start + has_at : end.start()]))
            found = (name, end.start()) if name else found
        return found


def _name_key(name: str) -> str:
    """WhatsApp spells a mention without the marks and spaces of a phone number or of "~ Name"."""
    key = "".join(name.lower().split()).lstrip("~")
    return re.sub(r"\D", "", key) if key.startswith("+") and _PHONE.fullmatch(key) else key


@dataclass
class MentionCounts:
    messages: int = 0
    mentions: int = 0
    stripped: int = 0


class MentionStripper:
    """Removes the first token when, less its padding, it is the exact name of an earlier speaker: the thesis's
    rule. Also removes what `Addressees` finds, so that another case, an `@` or a space in a name hides none.
    """

    def __init__(self, rate: float = 1.0, seed: int = 0) -> None:
        if not 0 <= rate <= 1:
            raise UsageError(f"the rate must be from 0 to 1, not {rate:g}")
        self._rate, self._seed = rate, seed
        self._logs: Recent[str, tuple[Recent[str, None], Addressees, random.Random]] = Recent(OPEN_LOGS)
        self.counts = MentionCounts()

    def strip(self, message: Message, text: str) -> str:
        """Return `text`, which is the message's text or its raw form, without a direct mention."""
        log = self._logs.get(message.log) or (Recent(), Addressees(), random.Random(self._seed))
        speakers, addressees, chance = self._logs.touch(message.log, log)
        if message.kind == "message" and (end := _mention_end(plain_text(text), message, speakers, addressees)):
            self.counts.mentions += 1
            if chance.random() < self._rate:
                self.counts.stripped += 1
                text = text[: len(text) - len(text.lstrip(" \t"))] + text[raw_offset(text, end) :]
        addressees.remember(message)
        if message.kind != "event":
            self.counts.messages += 1
            speakers.touch(message.speaker or "", None)
        return text

    def stripped(self, message: Message) -> Message:
        text = self.strip(message, message.text)
        return replace(message) if text == message.text else replace(message, text=text, addressee=None)


def _mention_end(text: str, message: Message, speakers: Recent[str, None], addressees: Addressees) -> int:
    """Where the text goes on after a direct mention, or 0 if it has none."""
    name, end = addressees.leading_name(text)
    if not name and message.addressee:
        # A native mention may use only the first of a name's words.
        spellings = (message.addressee, message.addressee.partition(" ")[0])
        end = next((len(spelling) for spelling in spellings if text.startswith(spelling)), 0)
    if end and (after := _AFTER_NAME.match(text.partition("\n")[0], end)):
        return after.end()
    token = _FIRST_TOKEN.match(text)
    return token.end() if token and token[1].strip(PADDING) and token[1].strip(PADDING) in speakers else 0


def strip_mentions(messages: Iterable[Message], rate: float = 1.0, seed: int = 0) -> Iterator[Message]:
    """Yield copies of the messages without their direct mentions, or without a seeded share of them."""
    return map(MentionStripper(rate, seed).stripped, messages)
