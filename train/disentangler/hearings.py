"""What each model of a pool makes of an annotated log. Heard once, it serves any number of ensembles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from textaccess.chat.linker.decoding import Decoder, Decoding
from textaccess.chat.linker.ensemble import Opinions, Panel, Routing
from textaccess.chat.linker.stored import Scorer
from textaccess.chat.message import Message
from textaccess.metrics.links import Threading
from textaccess.metrics.threads import thread_correctness

from .logs import AnnotatedLog


@dataclass(frozen=True)
class Hearing:
    log: AnnotatedLog
    indices: list[int]  # of the messages that are no events
    blocks: list[Opinions]

    @property
    def annotated_values(self) -> list[dict[str, int]]:
        values = (own for block in self.blocks for own in block.values)
        return [own for index, own in zip(self.indices, values, strict=True) if index in self.log.parents]

    @cached_property
    def correctness(self) -> list[list[float]]:
        """For each annotated message, each model's Thread Correctness."""
        gold, by_model = self.log.gold.threads, []
        for choices in zip(*(row for block in self.blocks for row in block.choices.tolist()), strict=True):
            predicted = self._threading(self.indices[at - choice] for at, choice in enumerate(choices))
            by_model.append(thread_correctness(predicted.threads, gold))
        return [[own[index] for own in by_model] for index in self.indices if index in gold]

    def of(self, models: Sequence[int]) -> "Hearing":
        places = np.array(models)
        kept = [Opinions(each.values, each.choices[:, places], each.chances[:, places]) for each in self.blocks]
        return replace(self, blocks=kept)

    def decided(self, routing: Routing, decoding: Decoding) -> Threading:
        """What an ensemble of these models would predict."""
        decoder = Decoder(decoding)
        links = map(decoder.choose, self.indices, decoder.chances(map(routing.scores, self.blocks)))
        return self._threading(
            index if link.parent is None else link.parent for index, link in zip(self.indices, links, strict=True)
        )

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
    first, last = 0 if context is None else min(log.parents, default=0) - context, max(log.parents, default=-1)
    messages = [message for message in messages if first <= (message.index or 0) <= last]
    indices = [message.index or 0 for message in messages if message.kind != "event"]
    return Hearing(log, indices, list(Panel(members).hear(messages)))
