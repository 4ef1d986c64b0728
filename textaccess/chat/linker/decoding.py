"""From scores to one parent and one thread for each message."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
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
    """Links the messages of one log. Each message takes one call of `choose`, `choose_within` or `obey`."""

    def __init__(self, decoding: Decoding) -> None:
        self._decoding = decoding
        self._recent: deque[tuple[int, int]] = deque(maxlen=HISTORY)  # index and thread, newest first

    def chances(self, blocks: Iterable[Floats]) -> Iterator[list[float]]:
        """Each message's calibrated probabilities."""
        for scores in blocks:
            yield from softmax(scores / np.float32(self._decoding.temperature)).tolist()

    def choose(self, index: int, chances: list[float]) -> Link:
        values = [chances[0] * self._decoding.start_weight, *chances[1 : len(self._recent) + 1]]
        best = max(values)
        if 2 * best <= sum(values):
            values[1:] = self._with_thread_support(values[1:])
            best = max(values)
        choice = values.index(best)
        parent, thread = self._recent[choice - 1] if choice else (None, index)
        return self.obey(index, Link(parent, thread, chances[choice]))

    def choose_within(self, index: int, chances: list[float], thread: int, root: int) -> Link:
        """The likeliest parent in a given thread, or `root` if none of it is in the window."""
        members = [(chance, at) for (at, own), chance in zip(self._recent, chances[1:], strict=False) if own == thread]
        chance, parent = max(members, default=(1.0, root))
        return self.obey(index, Link(parent, thread, chance / (sum(each for each, _ in members) or chance or 1.0)))

    def obey(self, index: int, link: Link) -> Link:
        self._recent.appendleft((index, link.thread))
        return link

    def _with_thread_support(self, chances: list[float]) -> list[float]:
        """Several likely parents in one thread together outweigh a single likelier one elsewhere."""
        totals: dict[int, float] = {}
        for (_, thread), chance in zip(self._recent, chances, strict=True):
            totals[thread] = totals.get(thread, 0.0) + chance
        share = self._decoding.thread_weight
        # The last term picks the likeliest parent where a whole thread ties.
        return [
            chance + share * (totals[thread] - chance) + 1e-6 * chance
            for (_, thread), chance in zip(self._recent, chances, strict=True)
        ]
