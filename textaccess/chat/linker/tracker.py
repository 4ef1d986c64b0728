"""Follows one log and describes each message, from nothing but the lines up to it."""

from collections import deque
from math import inf
from typing import NamedTuple

from textaccess.chat.clock import Clock
from textaccess.chat.linker.speakers import NOBODY, Naming, Speaker, Speakers
from textaccess.chat.linker.vocabulary import PAD, URL, Vocabulary
from textaccess.chat.message import Message

TOKENS = 24
LAST_TOKENS = 4
MAX_WORDS_READ = 80
MAX_WORD_LENGTH = 200
CHANNEL_MEMORY = 1000
RATE_MEMORY = 40
# A stem's rarity in the channel, by the number of remembered messages that have it.
_CHANNEL_RARITY = [max(0, 7 - count.bit_length()) for count in range(CHANNEL_MEMORY + 1)]
# Traits are counts, and then flags and shares. `features` caps each count and takes its logarithm.
COUNT_CAPS = (inf, 60, 30, 400, 400, 100, 120, 120, 400, inf, 50)
COUNTS, FLAGS = len(COUNT_CAPS), 21


class Row(NamedTuple):
    # speaker, addressee, two others named, two named before, two who named the speaker, minute
    people: tuple[int, ...]
    traits: tuple[float, ...]
    tokens: list[int]
    last_token: int
    stems: dict[str, int]  # each with its rarity in English
    jargon: list[int]  # each stem's rarity in this channel


BLANK_ROW = Row((NOBODY,) * 9, (0.0,) * (COUNTS + FLAGS), [PAD] * TOKENS, PAD, {}, [])


class Tracker:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._speakers = Speakers(vocabulary)
        self._clock = Clock()
        self._read_word = vocabulary.read_word
        self._recent_stems: deque[dict[str, int]] = deque()
        self._stem_counts: dict[str, int] = {}
        self._position = 0
        self._minute = 0
        self._after_command = False
        self._addressing_rate = 0.2

    def describe(self, message: Message) -> Row | None:
        """None for an event, which answers nothing and is not answered."""
        if message.kind == "event":
            self._speakers.note_event(message, self._position)
            return None
        minute = self._clock.minutes(message.time)
        naming = self._speakers.naming(message)
        speaker = self._speakers.speaker_of(message)
        tokens, stems = self._read(naming.words[:MAX_WORDS_READ])
        others = [each.id for each in naming.others] + [NOBODY, NOBODY]
        addressee = naming.addressee.id if naming.addressee else NOBODY
        row = Row(
            (speaker.id, addressee, *others[:2], *speaker.named, *speaker.named_by, minute or 0),
            self._traits(message, speaker, naming, tokens, minute),
            _fitted(tokens),
            tokens[-1] if tokens else PAD,
            stems,
            self._count_stems(stems),
        )
        self._remember(message, speaker, naming, minute or 0)
        return row

    def _read(self, words: list[str]) -> tuple[list[int], dict[str, int]]:
        tokens: list[int] = []
        stems: dict[str, int] = {}
        read_word = self._read_word
        for word in words:
            ids, own = read_word(word[:MAX_WORD_LENGTH])
            tokens += ids
            if own:
                stems.update(own)
        return tokens, stems

    def _count_stems(self, stems: dict[str, int]) -> list[int]:
        """Add a message's stems to the channel's memory, and return how rare each was there."""
        rarities, counts = [], self._stem_counts
        for stem in stems:
            count = counts.get(stem, 0)
            counts[stem] = count + 1
            rarities.append(_CHANNEL_RARITY[count])
        self._recent_stems.append(stems)
        for stem in self._recent_stems.popleft() if len(self._recent_stems) > CHANNEL_MEMORY else ():
            if count := counts[stem] - 1:
                counts[stem] = count
            else:
                del counts[stem]
        return rarities

    def _traits(
        self, message: Message, speaker: Speaker, naming: Naming, tokens: list[int], minute: int | None
    ) -> tuple[float, ...]:
        text, position, spoken = message.text, self._position, speaker.messages + 1
        has_time = minute is not None
        return (
            len(naming.words),
            speaker.messages,
            speaker.times_addressed,
            position - speaker.spoke_at,
            position - speaker.addressed_at,
            position - speaker.joined_at,
            ((minute or 0) - speaker.spoke_minute) * has_time,
            (minute or 0) - self._minute,
            position - naming.addressee.spoke_at if naming.addressee else 0,
            speaker.words / spoken,
            position,
            has_time,
            message.kind == "action",
            not speaker.messages,
            speaker.addressed_at > speaker.spoke_at,
            speaker.joined_at > speaker.spoke_at,
            speaker.is_named_bot,
            speaker.questions / spoken,
            speaker.addressing / spoken,
            speaker.after_commands / spoken,
            self._addressing_rate,
            self._after_command,
            naming.addressee is not None,
            bool(naming.others),
            naming.names_stranger,
            "?" in text,
            text.endswith("?"),
            _is_command(text),
            URL in tokens,
            text.isupper(),
            text.startswith("*") or text.endswith("*"),
            not tokens,
        )

    def _remember(self, message: Message, speaker: Speaker, naming: Naming, minute: int) -> None:
        named = naming.addressee or (naming.others[0] if naming.others else None)
        if named and named is not speaker:
            if speaker.named[0] != named.id:
                speaker.named = (named.id, speaker.named[0])
            if named.named_by[0] != speaker.id:
                named.named_by = (speaker.id, named.named_by[0])
            named.addressed_at = self._position
            named.times_addressed += 1
        speaker.messages += 1
        speaker.words += len(naming.words)
        speaker.questions += "?" in message.text
        speaker.addressing += naming.addressee is not None
        speaker.after_commands += self._after_command
        speaker.spoke_at, speaker.spoke_minute = self._position, minute
        self._addressing_rate += ((naming.addressee is not None) - self._addressing_rate) / RATE_MEMORY
        self._after_command = _is_command(message.text)
        self._minute = minute
        self._position += 1


def _fitted(tokens: list[int]) -> list[int]:
    """Exactly TOKENS tokens: padded, or with the middle cut out."""
    if len(tokens) <= TOKENS:
        return tokens + [PAD] * (TOKENS - len(tokens))
    return tokens[: TOKENS - LAST_TOKENS] + tokens[-LAST_TOKENS:]


def _is_command(text: str) -> bool:
    return text.startswith("!") and text[1:2].isalnum()
