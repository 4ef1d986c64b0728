"""From scores to one parent and one thread for each message."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from textaccess.chat.linker.features import HISTORY, Floats
from textaccess.chat.linker.scoring import softmax


@dataclass(frozen=True)
class Decoding:
    """Chosen on the dev logs."""

    temperature: float = 1.0  # calibrates the probabilities
    start_weight: float = 1.0  # multiplies the case for starting a thread
    thread_weight: float = 0.0  # how much a candidate gains from the others in its thread


class Link(NamedTuple):
    parent: int | None
    thread: int
    confidence: float


class Decoder:
    """Links the messages of one log in order."""

    def __init__(self, decoding: Decoding) -> None:
        self._decoding = decoding
        self._recent: deque[tuple[int, int]] = deque(maxlen=HISTORY)  # index and thread, newest first

    def decode(self, indices: Iterable[int], blocks: Iterable[Floats]) -> Iterator[Link]:
        """`blocks` hold the scores of the messages that have these indices."""
        indices = iter(indices)
        for scores in blocks:
            yield from self._decode_block(list(islice(indices, len(scores))), scores)

    def _decode_block(self, indices: Sequence[int], scores: Floats) -> Iterator[Link]:
        probabilities = softmax(scores / np.float32(self._decoding.temperature))
        weighted = probabilities.copy()
        weighted[:, 0] *= self._decoding.start_weight
        best = weighted.argmax(axis=1)
        is_clear = 2 * weighted.max(axis=1) > weighted.sum(axis=1)
        for at, (index, choice, clear) in enumerate(zip(indices, best.tolist(), is_clear.tolist(), strict=True)):
            if not clear:
                choice = self._weigh_threads(weighted[at].tolist())
            parent, thread = self._recent[choice - 1] if choice else (None, index)
            self._recent.appendleft((index, thread))
            yield Link(parent, thread, float(probabilities[at, choice]))

    def _weigh_threads(self, chances: list[float]) -> int:
        """Several likely parents in one thread together outweigh a single likelier one elsewhere."""
        totals: dict[int, float] = {}
        for (_, thread), chance in zip(self._recent, chances[1:], strict=False):
            totals[thread] = totals.get(thread, 0.0) + chance
        share = self._decoding.thread_weight
        values = [
            chance + share * (totals[thread] - chance) + 1e-6 * chance
            for (_, thread), chance in zip(self._recent, chances[1:], strict=False)
        ]
        return int(np.argmax([chances[0], *values]))
