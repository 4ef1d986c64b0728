"""The ensemble family: a message's dialogue properties choose the members that decide it (thesis, section 6.3)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from textaccess.chat.linker.decoding import Decoder, Decoding
from textaccess.chat.linker.features import Floats
from textaccess.chat.linker.stored import LogScorer, Scorer
from textaccess.chat.message import BATCH_MESSAGES, Message
from textaccess.chat.properties import PROPERTIES, DialogueWindow, Property

# Antecedent distance is not among these, since it needs the gold link.
ROUTABLE = tuple(name for name in PROPERTIES if name != "distance")
COMBINATIONS = ("vote", "mean")


class Opinion(NamedTuple):
    choice: int  # a candidate's place
    chances: list[float]


@dataclass(frozen=True)
class Routing:
    """A model folder keeps its own bounds, so that a later change to PROPERTIES cannot move them."""

    starts: Mapping[str, Sequence[int]]  # property -> the lowest value of each sub-range
    routes: Mapping[str, Sequence[int]]  # the sub-ranges' numbers, joined by commas -> members
    combine: str

    def check(self, members: int) -> None:
        """Raises ValueError unless every message has a route, and every route has members."""
        routes = [set(self.routes.get(route_name(cell), ())) for cell in cells(self.starts)]
        is_known = self.combine in COMBINATIONS and set(self.starts) <= set(ROUTABLE)
        if not is_known or not all(route and route <= set(range(members)) for route in routes):
            raise ValueError("incomplete routes")

    def sub_ranges(self, values: Mapping[str, int]) -> list[int]:
        return [Property(name, tuple(starts)).sub_range(values[name]) for name, starts in self.starts.items()]

    def scores(self, values: Sequence[Mapping[str, int]], opinions: Sequence[Sequence[Opinion]]) -> Floats:
        """`values` has an entry for each message that is no event, and `opinions` has such a list for each member."""
        decided = [
            self._decide([opinions[member][at] for member in self.routes[route_name(self.sub_ranges(own))]])
            for at, own in enumerate(values)
        ]
        return np.log(np.maximum(np.array(decided, np.float32), np.float32(1e-30)))

    def _decide(self, opinions: list[Opinion]) -> np.ndarray:
        """The members' mean probabilities. In a vote, they settle ties, and no loser may pass the winner."""
        chances = np.mean([opinion.chances for opinion in opinions], axis=0)
        if self.combine == "mean":
            return chances
        votes = Counter(opinion.choice for opinion in opinions)
        winner = max(votes, key=lambda place: (votes[place], chances[place]))
        return np.where(np.arange(len(chances)) == winner, chances, np.minimum(chances, 0.999 * chances[winner]))


def cells(starts: Mapping[str, Sequence[int]]) -> Iterator[tuple[int, ...]]:
    """Every combination of the properties' sub-ranges."""
    return product(*(range(len(Property(name, tuple(own)).labels)) for name, own in starts.items()))


def route_name(sub_ranges: Sequence[int]) -> str:
    return ",".join(map(str, sub_ranges))


class Panel:
    """Follows one log, and hears what each member would decide by itself."""

    def __init__(self, members: Sequence[tuple[Scorer, Decoding]]) -> None:
        shared: dict[str, Any] = {}
        self._members = [(scorer.open_log(shared), Decoder(decoding)) for scorer, decoding in members]
        self._window = DialogueWindow()
        self._heard = 0

    def hear(self, messages: Sequence[Message]) -> tuple[list[dict[str, int]], list[list[Opinion]]]:
        values = [own for own in map(self._window.add, messages) if own is not None]
        opinions = []
        for score, decoder in self._members:
            own = []
            for position, chances in enumerate(decoder.chances(score(messages)), self._heard):
                parent = decoder.choose(position, chances).parent
                own.append(Opinion(0 if parent is None else position - parent, chances))
            opinions.append(own)
        self._heard += len(values)
        return values, opinions


class EnsembleScorer:
    def __init__(self, members: Sequence[tuple[Scorer, Decoding]], routing: Routing) -> None:
        self._members, self._routing = members, routing

    def open_log(self, shared: dict[str, Any] | None = None) -> LogScorer:
        panel = Panel(self._members)

        def score(messages: Sequence[Message]) -> Iterator[Floats]:
            for start in range(0, len(messages), BATCH_MESSAGES):
                values, opinions = panel.hear(messages[start : start + BATCH_MESSAGES])
                if values:
                    yield self._routing.scores(values, opinions)

        return score
