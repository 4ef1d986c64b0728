"""Run the two networks over a log's messages, block by block."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from textaccess.chat.linker.drafts import Draft
from textaccess.chat.linker.features import HISTORY, Block, Floats, Inputs
from textaccess.chat.linker.tracker import BLANK_ROW, Row
from textaccess.chat.linker.vocabulary import Vocabulary

BLOCK_MESSAGES = 64

Network = Callable[[Inputs], Floats]


class Blocks:
    """Makes the inputs of one log. With a first network they are the second one's inputs."""

    def __init__(self, vocabulary: Vocabulary, first: Network | None) -> None:
        self._vocabulary, self._first = vocabulary, first
        self._history = [BLANK_ROW] * HISTORY
        self._draft = Draft()

    def inputs(self, rows: Sequence[Row]) -> Iterator[Inputs]:
        for start in range(0, len(rows), BLOCK_MESSAGES):
            together = [*self._history, *rows[start : start + BLOCK_MESSAGES]]
            self._history = together[-HISTORY:]
            block = Block(together, self._vocabulary)
            inputs = block.inputs()
            if self._first:
                drafted = self._draft.extend(block, softmax(self._first(inputs)))
                inputs["pairs"] = np.concatenate([inputs["pairs"], drafted], axis=2)
            yield inputs


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
