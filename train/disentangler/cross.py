"""Train a cross-encoder."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch

from textaccess.chat.linker.cross import CrossScorer
from textaccess.chat.linker.stored import Stored
from textaccess.chat.linker.vocabulary import VOCABULARY_FILE
from textaccess.chat.message import Message
from textaccess.metrics.links import Parents

from .cross_network import CrossLinker
from .examples import Examples, text_examples
from .fitting import fit
from .logs import dev_copies
from .run import Run
from .tuning import DevSet
from .variations import training_copy
from .words import NO_MODEL, build_vocabulary


class CrossRecipe:
    def __init__(self, run: Run) -> None:
        self._run = run
        torch.manual_seed(run.settings.seed)
        self._linker = CrossLinker(run.settings)
        self.settings = self._linker.settings
        # Finding who is named needs the common words, but no vectors.
        self._vocabulary = build_vocabulary([], NO_MODEL)
        self._dev = [
            (log, self._examples(messages, log.parents)) for log, messages in dev_copies(run.dev, run.settings.mentions)
        ]

    def train(self) -> None:
        run = self._run
        dev = [each for _, examples in self._dev for each in examples]
        fit("cross-encoder", self._linker.to(run.device), self._draw, dev, run.settings, run.work)

    def save(self, folder: Path) -> DevSet:
        self._linker.save(folder)
        self._vocabulary.save(folder / VOCABULARY_FILE)
        stored = Stored(folder, self.settings, {file.name: file.name for file in folder.iterdir()})
        scorer = CrossScorer(stored, self._run.threads, "auto" if self._run.device.type == "cuda" else "cpu")
        return DevSet(self._dev, scorer.network, scores_context=False)

    def _draw(self, rng: random.Random, _: int) -> list[Examples]:
        copies = ((training_copy(log, self._run.settings.mentions, rng), log.parents) for log in self._run.train)
        return [each for messages, parents in copies for each in self._examples(messages, parents)]

    def _examples(self, messages: Sequence[Message], parents: Parents) -> list[Examples]:
        blocks = text_examples(messages, parents, self._vocabulary)
        return [piece for block in blocks for piece in block.pieces(self._run.settings.batch_messages)]
