"""The ensemble family: a message's dialogue properties choose the members that decide it (thesis, section 6.3)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from textaccess.chat.linker.decoding import Decoder, Decoding
from textaccess.chat.linker.features import WINDOW, Floats
from textaccess.chat.linker.stored import LogScorer, Scorer
from textaccess.chat.message import Message
from textaccess.chat.properties import PROPERTIES, DialogueWindow, Property

# Antecedent distance is not among these, since it needs the gold link.
ROUTABLE = tuple(name for name in PROPERTIES if name != "distance")
COMBINATIONS = ("vote", "mean")
# The features of this many messages are held while each member reads them.
HEARD_TOGETHER = 512


class Opinions(NamedTuple):
    """Each field has an entry for each message that is no event."""

    values: list[dict[str, int]]  # of the dialogue properties
    choices: np.ndarray  # messages by members: the place of the candidate that each would choose alone
    chances: np.ndarray  # messages by members by candidates


@dataclass(frozen=True)
class Routing:
    """A model folder keeps its own bounds, so that a later change to PROPERTIES cannot move them."""

    starts: Mapping[str, Sequence[int]]  # property -> the lowest value of each sub-range
    routes: Mapping[str, Sequence[int]]  # the sub-ranges' numbers, joined by commas -> members
    combine: str

    def check(self, members: int) -> None:
        """Raises KeyError or ValueError unless every message has a route, each with as many members."""
        routes = [self.routes[route_name(cell)] for cell in cells(self.starts)]
        is_known = self.combine in COMBINATIONS and set(self.starts) <= set(ROUTABLE)
        if not is_known or not all(
            len(route) == len(routes[0]) > 0 and set(route) <= set(range(members)) for route in routes
        ):
            raise ValueError("incomplete routes")

    def sub_ranges(self, values: Sequence[Mapping[str, int]]) -> list[list[int]]:
        properties = {name: Property(name, tuple(starts)) for name, starts in self.starts.items()}
        return [[each.sub_range(own[name]) for name, each in properties.items()] for own in values]

    def scores(self, opinions: Opinions) -> Floats:
        """The chosen members' mean probabilities. In a vote, these settle ties, and no loser may pass the winner."""
        members = np.array([self.routes[route_name(cell)] for cell in self.sub_ranges(opinions.values)])
        messages = np.arange(len(members))[:, None]
        chances = opinions.chances[messages, members].mean(axis=1)
        if self.combine == "vote":
            places = np.arange(chances.shape[1])
            votes = (opinions.choices[messages, members][:, :, None] == places).sum(axis=1)
            winners = (votes + chances / 2).argmax(axis=1)[:, None]
            chances = np.where(places == winners, chances, np.minimum(chances, 0.999 * chances[messages, winners]))
        return np.log(np.maximum(chances, 1e-30)).astype(np.float32)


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

    def hear(self, messages: Sequence[Message]) -> Iterator[Opinions]:
        for start in range(0, len(messages), HEARD_TOGETHER):
            batch = messages[start : start + HEARD_TOGETHER]
            values = [own for own in map(self._window.add, batch) if own is not None]
            choices = np.zeros((len(values), len(self._members)), np.int64)
            chances = np.zeros((*choices.shape, WINDOW), np.float32)
            for member, (score, decoder) in enumerate(self._members):
                for at, own in enumerate(decoder.chances(score(batch))):
                    parent = decoder.choose(self._heard + at, own).parent
                    choices[at, member], chances[at, member] = 0 if parent is None else self._heard + at - parent, own
            self._heard += len(values)
            if values:
                yield Opinions(values, choices, chances)


class EnsembleScorer:
    def __init__(self, members: Sequence[tuple[Scorer, Decoding]], routing: Routing) -> None:
        self._members, self._routing = members, routing

    def open_log(self, shared: dict[str, Any] | None = None) -> LogScorer:
        panel = Panel(self._members)
        return lambda messages: map(self._routing.scores, panel.hear(messages))
