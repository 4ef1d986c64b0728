"""What a log has shown so far of each speaker, and who a message names."""

import re
from collections import deque
from dataclasses import dataclass
from itertools import count

from textaccess.chat.linker.vocabulary import Vocabulary
from textaccess.chat.mentions import renamed_to
from textaccess.chat.message import Message
from textaccess.chat.recent import Recent

NOBODY = -1
LONG_AGO = -(10**9)
RECENT_SPEAKERS = 60
COMMON_WORDS = 2500

_PADDING = ".,;:?!@<>()\"'*"
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LABEL = re.compile(r"\s*+@?([^\s:,;>]++(?: [^\s:,]+){0,3}?) ?[:,;>](?!/)")


@dataclass(slots=True)
class Speaker:
    id: int
    is_named_bot: bool
    messages: int = 0
    questions: int = 0
    addressing: int = 0
    after_commands: int = 0
    words: int = 0
    times_addressed: int = 0
    spoke_at: int = LONG_AGO
    spoke_minute: int = LONG_AGO
    addressed_at: int = LONG_AGO
    joined_at: int = LONG_AGO
    # The last two people whom this speaker named, and the last two who named this speaker.
    named: tuple[int, int] = (NOBODY, NOBODY)
    named_by: tuple[int, int] = (NOBODY, NOBODY)


@dataclass(slots=True)
class Naming:
    words: list[str]  # the message's words without the opening name, other names being empty
    addressee: Speaker | None
    others: list[Speaker]
    names_stranger: bool


class Speakers:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._word_ids = vocabulary.ids
        self._by_name: Recent[str, Speaker] = Recent()
        self._recent: deque[tuple[str, Speaker]] = deque(maxlen=RECENT_SPEAKERS)
        self._ids = count()

    def speaker_of(self, message: Message) -> Speaker:
        name = (message.speaker or "").lower()
        key = f"\0{message.speaker_id}" if message.speaker_id else name
        letters = name if name.isalpha() else _NOT_LETTERS.sub("", name)
        speaker = self._by_name.get(key) or Speaker(next(self._ids), letters.endswith("bot"))
        self._by_name.touch(key, speaker)
        if key != name:
            self._by_name.touch(name, speaker)
        if message.kind != "event":
            self._recent.append((letters, speaker))
        return speaker

    def note_event(self, message: Message, position: int) -> None:
        if new := renamed_to(message):
            self._by_name.touch(new.lower(), self.speaker_of(message))
        elif message.speaker and "join" in message.text.lower():
            self.speaker_of(message).joined_at = position

    def naming(self, message: Message) -> Naming:
        text = message.text.lower()
        addressee = self._by_name.get(message.addressee.lower()) if message.addressee else None
        label = _LABEL.match(text)
        labelled = label and (self._by_name.get(label[1]) or self._nickname(label[1]))
        if label and labelled:
            addressee, text = addressee or labelled, text[label.end() :]
        words = text.split()
        others = []
        for at, word in enumerate(words):
            name = word.strip(_PADDING)
            named = self._by_name.get(name) if name else None
            if named is None and word[0] == "@":
                named = self._nickname(name)
            # Someone called "help" is not named by every use of the word.
            if named and (word[0] == "@" or not self._is_common(name)):
                words[at] = ""
                others.append(named)
        if others and addressee is None:
            if not words[0]:
                addressee, words = others.pop(0), words[1:]
            elif not words[-1] and words[-2:-1] in (["|"], [">"]):
                addressee = others.pop()
        is_stranger = bool(label and not labelled and " " not in label[1] and label[1] not in self._word_ids)
        return Naming(words, addressee, others, is_stranger)

    def _is_common(self, word: str, among: int = COMMON_WORDS) -> bool:
        return self._word_ids.get(word, among) < among

    def _nickname(self, written: str) -> Speaker | None:
        """The latest speaker whose name this shortens, or spells without its digits and marks."""
        letters = _NOT_LETTERS.sub("", written)
        if len(letters) < 3 or " " in written or self._is_common(written, COMMON_WORDS // 2):
            return None
        return next((speaker for name, speaker in reversed(self._recent) if name.startswith(letters)), None)
