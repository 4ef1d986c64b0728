"""Direct mentions: who a message names first, and the same message without that (thesis, section 5.1)."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from textaccess.chat.markup import plain_text
from textaccess.chat.message import Message
from textaccess.chat.recent import Recent
from textaccess.errors import UsageError

PADDING = ".,;:?!"
MAX_NAME_WORDS = 5

_FIRST_TOKEN = re.compile(r"([ \t]*)([^ \t\r\n]+)[ \t]*")
_WORD_END = re.compile(r"[\s:,]|[.;?!]+(?:\s|$)|$")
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
        if message.speaker is None:
            return
        if message.kind != "event":
            self._names.touch(message.speaker.lower(), message.speaker)
        elif (new := renamed_to(message)) and message.speaker.lower() in self._names:
            self._names.touch(new.lower(), new)

    def leading_name(self, text: str) -> tuple[str | None, int]:
        """The longest known name that the text starts with, and where it ends."""
        start = len(text) - len(text.lstrip())
        has_at = text.startswith("@", start)
        found: tuple[str | None, int] = (None, 0)
        for _, end in zip(range(2 * MAX_NAME_WORDS), _WORD_END.finditer(text, start), strict=False):
            if has_at or end[0] in (":", ","):
                name = self._names.get(text[start + has_at : end.start()].lower().rstrip())
                found = (name, end.start()) if name else found
        return found


@dataclass
class MentionCounts:
    messages: int = 0
    mentions: int = 0
    stripped: int = 0


class MentionStripper:
    """The thesis's rule: the first token, less its padding, is the exact name of an earlier speaker."""

    def __init__(self, rate: float = 1.0, seed: int = 0) -> None:
        if not 0 <= rate <= 1:
            raise UsageError(f"the rate must be from 0 to 1, not {rate:g}")
        self._rate, self._seed = rate, seed
        self._start_log(None)
        self.counts = MentionCounts()

    def _start_log(self, log: str | None) -> None:
        self._log = log
        self._speakers: Recent[str, None] = Recent()
        self._random = random.Random(self._seed)

    def strip(self, message: Message, text: str) -> str:
        """Return `text`, which is the message's text or its raw form, without a direct mention."""
        if message.log != self._log:
            self._start_log(message.log)
        if message.kind == "event":
            return text
        self.counts.messages += 1
        token = _FIRST_TOKEN.match(text) if message.kind == "message" else None
        if token and plain_text(token[2]).strip(PADDING) in self._speakers:
            self.counts.mentions += 1
            if self._random.random() < self._rate:
                self.counts.stripped += 1
                text = token[1] + text[token.end() :]
        if message.speaker:
            self._speakers.touch(message.speaker, None)
        return text

    def stripped(self, message: Message) -> Message:
        text = self.strip(message, message.text)
        return replace(message) if text == message.text else replace(message, text=text, addressee=None)


def strip_mentions(messages: Iterable[Message], rate: float = 1.0, seed: int = 0) -> Iterator[Message]:
    """Yield copies of the messages without their direct mentions, or without a seeded share of them."""
    return map(MentionStripper(rate, seed).stripped, messages)
