"""What each model of a pool makes of an annotated log. Heard once, it serves any number of ensembles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from textaccess.chat.linker.decoding import Decoder, Decoding
from textaccess.chat.linker.ensemble import Opinion, Panel, Routing
from textaccess.chat.linker.stored import Scorer
from textaccess.chat.message import BATCH_MESSAGES, Message
from textaccess.metrics.links import Threading
from textaccess.metrics.threads import thread_correctness

from .logs import AnnotatedLog


@dataclass(frozen=True)
class Hearing:
    """The lists have an entry for each message that is no event, and `opinions` such a list for each model."""

    log: AnnotatedLog
    indices: list[int]
    values: list[dict[str, int]]
    opinions: list[list[Opinion]]

    @property
    def annotated_values(self) -> list[dict[str, int]]:
        return [own for index, own in zip(self.indices, self.values, strict=True) if index in self.log.parents]

    @cached_property
    def correctness(self) -> np.ndarray:
        """Thread Correctness, as annotated messages by models."""
        gold = self.log.gold.threads
        by_model = [
            thread_correctness(
                self._threading(self.indices[at - each.choice] for at, each in enumerate(own)).threads, gold
            )
            for own in self.opinions
        ]
        rows = [[own[index] for own in by_model] for index in self.indices if index in gold]
        return np.array(rows).reshape(-1, len(by_model))

    def of(self, models: Sequence[int]) -> "Hearing":
        return replace(self, opinions=[self.opinions[model] for model in models])

    def decided(self, routing: Routing, decoding: Decoding) -> Threading:
        """What an ensemble of these models would predict."""
        decoder = Decoder(decoding)
        blocks = [routing.scores(self.values, self.opinions)] if self.values else []
        links = zip(self.indices, map(decoder.choose, self.indices, decoder.chances(blocks)), strict=True)
        return self._threading(index if link.parent is None else link.parent for index, link in links)

    def _threading(self, parents: Iterable[int]) -> Threading:
        """The annotated lines under these parents. An event is its own."""
        chosen = dict(zip(self.indices, parents, strict=True))
        return Threading.from_parents({line: {chosen.get(line, line)} for line in self.log.parents})


def hear_log(
    members: Sequence[tuple[Scorer, Decoding]],
    log: AnnotatedLog,
    messages: Sequence[Message],
    context: int | None = None,
) -> Hearing:
    """`context` limits the lines that are read before the first annotated one."""
    first, last = 0 if context is None else min(log.parents) - context, max(log.parents)
    messages = [message for message in messages if first <= (message.index or 0) <= last]
    indices = [message.index or 0 for message in messages if message.kind != "event"]
    hearing, panel = Hearing(log, indices, [], [[] for _ in members]), Panel(members)
    for start in range(0, len(messages), BATCH_MESSAGES):
        values, opinions = panel.hear(messages[start : start + BATCH_MESSAGES])
        hearing.values.extend(values)
        for kept, own in zip(hearing.opinions, opinions, strict=True):
            kept += own
    return hearing
