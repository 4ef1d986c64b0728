"""Cut a log's messages into blocks, and make the light networks' inputs for each."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import islice

import numpy as np

from textaccess.chat.linker.drafts import Draft
from textaccess.chat.linker.features import HISTORY, Block, Floats, Inputs
from textaccess.chat.linker.tracker import BLANK_ROW, Row
from textaccess.chat.linker.vocabulary import Vocabulary
from textaccess.chat.linker.workers import Network, scored

BLOCK_MESSAGES = 64


class Blocks:
    """Makes the inputs of one log. With a first network they are the second one's inputs."""

    def __init__(self, vocabulary: Vocabulary, first: Network | None) -> None:
        self._vocabulary, self._first = vocabulary, first
        self._history = [BLANK_ROW] * HISTORY
        self._draft = Draft()

    def inputs(self, rows: Iterable[Row]) -> Iterator[Inputs]:
        return self.drafted(self.cut(rows), None)

    def cut(self, rows: Iterable[Row]) -> Iterator[tuple[Block, Inputs]]:
        """What depends on the vocabulary alone, and can serve several models."""
        for together in with_history(self._history, rows):
            block = Block(together, self._vocabulary)
            yield block, block.inputs()

    def drafted(self, blocks: Iterable[tuple[Block, Inputs]], pool: Executor | None) -> Iterator[Inputs]:
        if self._first is None:
            yield from (inputs for _, inputs in blocks)
            return
        for (block, inputs), scores in scored(self._first, ((each, each[1]) for each in blocks), pool):
            drafted = self._draft.extend(block, softmax(scores))
            yield inputs | {"pairs": np.concatenate([inputs["pairs"], drafted], axis=2)}


def with_history(history: list, rows: Iterable) -> Iterator[list]:
    """Blocks of rows, each after the HISTORY rows before it. `history` is kept up to date."""
    remaining = iter(rows)
    while new := list(islice(remaining, BLOCK_MESSAGES)):
        together = history + new
        history[:] = together[-HISTORY:]
        yield together


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
