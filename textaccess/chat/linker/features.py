"""The network's inputs for a block of messages, each paired with its candidates.

Candidate k of a message is the message k places before it; candidate 0 is itself, for a new thread.
Every sum here is over whole numbers, so a result does not depend on where the blocks were cut.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count, starmap
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from textaccess.chat.linker.speakers import NOBODY
from textaccess.chat.linker.tracker import COUNT_CAPS, COUNTS, FLAGS, Row
from textaccess.chat.linker.vocabulary import EMBEDDING_ROWS, RARE, Vocabulary

WINDOW = 50
HISTORY = WINDOW - 1
MESSAGE_FEATURES = COUNTS + FLAGS
PAIR_FEATURES = 50
# These inputs have an entry for each row of a block, and the others for each new message.
ROW_INPUTS = ("tokens", "traits", "named", "texts")

Floats = NDArray[np.float32]
Inputs = dict[str, np.ndarray]

_TOPIC_SCALE = 64
_DISTANCE = np.arange(WINDOW)
_COUNT_CAPS = np.array(COUNT_CAPS, np.float32)


class Block:
    """`rows` are HISTORY earlier messages and then the new ones. Matrices are new messages by rows."""

    def __init__(self, rows: Sequence[Row], vocabulary: Vocabulary) -> None:
        self.people = _table([row.people for row in rows], "q")
        self.traits = _table([row.traits for row in rows], "f")
        self.traits[:, :COUNTS] = log_scale(np.minimum(self.traits[:, :COUNTS], _COUNT_CAPS))
        word_ids = _table([[*row.tokens, row.last_token] for row in rows], "q")
        self.tokens = np.where(word_ids < EMBEDDING_ROWS, word_ids, RARE)
        self.speakers = self.people[:, 0].copy()

        self.candidates, self._flat, in_window, self.is_before = _layout(len(rows))
        self.earlier = in_window & (self.speakers != NOBODY)
        self.same_speaker = self.speakers[:, None] == self.speakers  # rows by rows
        self.own = self.earlier & self.same_speaker[HISTORY:]
        self.addressees = self.earlier & (self.people[HISTORY:, 1:2] == self.speakers)
        self.shared_words, self.shared_rarity, self.shared_jargon = _overlaps(rows)
        self.topic = _topic_similarity(word_ids[:, :-1], vocabulary)

    def by_candidate(self, matrix: np.ndarray) -> np.ndarray:
        """From new messages by rows to new messages by candidates."""
        return matrix.ravel().take(self._flat)

    def total(self, weights: np.ndarray, matrix: np.ndarray) -> Floats:
        """For each new message, a weighted sum of the matrix's rows, by candidate."""
        return self.by_candidate(weights.astype(np.float32, copy=False) @ matrix.astype(np.float32, copy=False))

    def at_last(self, marks: NDArray[np.bool_], matrix: np.ndarray) -> Floats:
        """For each new message, the last row that it marks, by candidate. Zero where it marks none."""
        last = len(matrix) - 1 - marks[:, ::-1].argmax(axis=1)
        return self.by_candidate(matrix[last]) * marks.any(axis=1, keepdims=True)

    def inputs(self) -> Inputs:
        columns = [*self._position_columns(), *self._naming_columns(), *self._word_columns()]
        return {
            "tokens": self.tokens,
            "traits": self.traits,
            "named": self.people[:, 1:4].astype(np.int32),
            "candidates": self.candidates.copy(),
            "speakers": self.speakers[self.candidates].astype(np.int32),
            "pairs": np.ascontiguousarray(stack_columns(columns, len(self.candidates))),
        }

    def _position_columns(self) -> list[np.ndarray]:
        minutes = self.people[:, 8]
        waited = np.minimum(minutes[HISTORY:, None] - minutes[self.candidates], 600)
        waited *= self.speakers[self.candidates] != NOBODY
        own = self.by_candidate(self.own)
        own_since = np.cumsum(own, axis=1) - own
        # For each candidate, how often its speaker has spoken since, and in the whole window.
        spoken_since = self.total(self.earlier, self.same_speaker & self.is_before)
        spoken = self.total(self.earlier, self.same_speaker)
        is_latest = (spoken_since == 0) & self.by_candidate(self.earlier)
        follows_own, precedes_own = np.zeros_like(own), np.zeros_like(own)
        follows_own[:, :-1], precedes_own[:, 1:] = own[:, 1:], own[:, :-1]
        return [
            _DISTANCE == 0,
            _DISTANCE == 1,
            _DISTANCE == 2,
            log_scale(_DISTANCE),
            _DISTANCE / WINDOW,
            log_scale(waited),
            waited == 0,
            waited <= 1,
            log_scale(waited.max(axis=1, keepdims=True)),
            own,
            own & (own_since == 0),
            own_since == 0,
            own_since == 1,
            log_scale(own_since),
            follows_own,
            precedes_own,
            is_latest,
            spoken_since == 1,
            log_scale(spoken_since),
            log_scale(spoken),
            log_scale(np.cumsum(is_latest, axis=1)),
        ]

    def _naming_columns(self) -> list[np.ndarray]:
        people = self.people[:, :8].T.astype(np.int32, order="C")
        theirs = people.take(self.candidates, axis=1)
        mine = people[:, HISTORY:, None].repeat(WINDOW, axis=2)  # faster to compare than a broadcast
        me, them = mine[0], theirs[0]
        i_address, they_address = mine[1] == them, theirs[1] == me
        has_addressee = mine[1] != NOBODY
        return [
            i_address,
            they_address,
            i_address & they_address,
            has_addressee & ~i_address,
            (theirs[1] != NOBODY) & ~they_address,
            has_addressee & (mine[1] == theirs[1]),
            has_addressee & (mine[1] == theirs[4]),
            (mine[2] == them) | (mine[3] == them),
            (theirs[2] == me) | (theirs[3] == me),
            *(mine[column] == them for column in range(4, 8)),
            *(theirs[column] == me for column in range(4, 8)),
            (mine[4] != NOBODY) & (mine[4] == theirs[1]),
            log_scale(np.cumsum(i_address, axis=1)) * i_address,
            log_scale(np.cumsum(they_address, axis=1)),
        ]

    def _word_columns(self) -> list[np.ndarray]:
        totals = self.shared_rarity.diagonal()
        shared = self.by_candidate(self.shared_rarity[HISTORY:])
        others = 1 - np.eye(len(totals), dtype=np.float32)
        rarity = self.shared_rarity * others
        own_count = self.own.sum(axis=1, keepdims=True, dtype=np.float32)
        return [
            log_scale(self.by_candidate(self.shared_words)),
            log_scale(shared),
            shared / (totals[HISTORY:, None] + 4),
            shared / (totals[self.candidates] + 4),
            log_scale(self.by_candidate(self.shared_jargon)),
            self.by_candidate(self.topic[HISTORY:]) / _TOPIC_SCALE * 2,
            # How the candidate resembles what this speaker said before.
            log_scale(self.total(self.own, rarity)),
            log_scale(self.at_last(self.own, rarity)),
            self.total(self.own, self.topic * others) / (own_count + 1) / _TOPIC_SCALE * 3,
        ]


def log_scale(values: np.ndarray) -> Floats:
    return np.log1p(values, dtype=np.float32) * np.float32(0.5)


def stack_columns(columns: Sequence[np.ndarray], messages: int) -> Floats:
    """Messages by candidates by columns, as a transposed view."""
    stacked = np.empty((len(columns), messages, WINDOW), np.float32)
    for target, column in zip(stacked, columns, strict=True):
        target[:] = column
    return stacked.transpose(1, 2, 0)


@lru_cache(maxsize=4)
def _layout(rows: int) -> tuple[np.ndarray, ...]:
    """What all blocks of one size share: the candidates, as rows and as places in a flattened matrix, the rows
    in each new message's window, and the rows before each row.
    """
    new = np.arange(HISTORY, rows)[:, None]
    candidates, distance = new - _DISTANCE, new - np.arange(rows)
    in_window = (distance > 0) & (distance < WINDOW)
    return candidates, (new - HISTORY) * rows + candidates, in_window, np.tri(rows, k=-1, dtype=bool)


def _table(rows: Sequence[Sequence[float]], kind: str) -> np.ndarray:
    """Several times as fast as `np.array`, which first inspects every value. `kind` is a `struct` code."""
    pack = Struct(f"{len(rows[0])}{kind}").pack
    return np.frombuffer(bytearray().join(starmap(pack, rows)), kind).reshape(len(rows), -1)


def _overlaps(rows: Sequence[Row]) -> tuple[Floats, Floats, Floats]:
    """For two messages: stems shared, their rarity in English, and their rarity in the channel.

    The second is rows by rows, with each message's own total on the diagonal.
    """
    stems = [row.stems for row in rows]
    numbers: dict[str, int] = {}
    # These have an entry for each stem of each message.
    owners = np.repeat(np.arange(len(rows)), list(map(len, stems)))
    stem_numbers = np.fromiter(map(numbers.setdefault, chain.from_iterable(stems), count()), np.int64)
    rarities = _small_numbers(map(dict.values, stems))
    jargons = _small_numbers(row.jargon for row in rows)
    # A stem of one message alone is shared with nobody, so all of these go to a first column that stays absent.
    is_shared = np.bincount(stem_numbers) > 1
    places = owners, (np.cumsum(is_shared) * is_shared)[stem_numbers]
    present, english, channel = np.zeros((3, len(rows), is_shared.sum() + 1), np.float32)
    present[places], english[places], channel[places] = 1, rarities, jargons
    present[:, 0] = 0
    counts, rarity, jargon = present[HISTORY:] @ present.T, english @ present.T, channel[HISTORY:] @ present.T
    np.fill_diagonal(rarity, np.bincount(owners, rarities, len(rows)))
    np.fill_diagonal(counts[:, HISTORY:], 0)
    np.fill_diagonal(jargon[:, HISTORY:], 0)
    return counts, rarity, jargon


def _small_numbers(groups: Iterable[Iterable[int]]) -> NDArray[np.uint8]:
    return np.frombuffer(bytes(chain.from_iterable(groups)), np.uint8)


def _topic_similarity(word_ids: np.ndarray, vocabulary: Vocabulary) -> Floats:
    """Cosines between messages, in whole 64ths."""
    sums = vocabulary.topic_rows.take(word_ids.T, axis=0).sum(axis=0, dtype=np.int16).astype(np.float64)
    lengths = np.sqrt((sums * sums).sum(axis=1, keepdims=True))
    # The added length keeps a message of few and common words from resembling anything.
    vectors = np.rint(sums / (lengths + 40) * _TOPIC_SCALE).astype(np.float32)
    return np.rint(vectors @ vectors.T / _TOPIC_SCALE)
