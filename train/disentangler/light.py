"""Train the light model: a first network, and usually a second that reads its drafts."""

import random
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from textaccess.chat.linker.drafts import DRAFT_FEATURES
from textaccess.chat.linker.features import PAIR_FEATURES
from textaccess.chat.linker.runtime import NETWORK_FILES, load_network
from textaccess.chat.linker.vocabulary import VOCABULARY_FILE, Vocabulary
from textaccess.chat.linker.workers import Network
from textaccess.io.atomic import atomic_path

from .copies import Draw, from_stored_copies
from .examples import Examples, log_examples
from .export import export, load_weights
from .fitting import as_function, fit
from .heads import HEADS
from .logs import AnnotatedLog, dev_copies
from .network import WIDTH, ContextHead, Linker, PairEncoder
from .run import Run
from .self_training import model_labelled, random_span
from .tuning import DevSet
from .variations import training_copy
from .words import build_vocabulary

FINE_TUNING_RATE = 0.25
# Few logs are drawn several times an epoch, each time varied anew.
MIN_EPOCH_MESSAGES = 2000
MAX_DRAWS = 8


class LightRecipe:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._vocabulary = Vocabulary.load(run.start.folder) if run.start else _own_vocabulary(run)
        self.settings = {"family": "light", "head": run.settings.head, "networks": run.settings.networks}
        torch.manual_seed(run.settings.seed)
        self._linkers = {
            file: Linker(
                PairEncoder(self._vocabulary, PAIR_FEATURES + stage * DRAFT_FEATURES),
                HEADS[run.settings.head](WIDTH) if run.settings.head in HEADS else ContextHead(layers=stage + 1),
            )
            for stage, file in enumerate(NETWORK_FILES[: run.settings.networks])
        }
        self._samples: dict[str, Examples] = {}

    def train(self) -> None:
        run = self._run
        settings = replace(
            run.settings, learning_rate=run.settings.learning_rate * (FINE_TUNING_RATE if run.start else 1)
        )
        first: Network | None = None
        for file, linker in self._linkers.items():
            if run.start:
                load_weights(linker, run.start.folder / file)
            dev = [each for _, examples in self._dev_examples(first) for each in examples]
            fit(Path(file).stem, linker.to(run.device), self._draw(first), dev, settings, run.work)
            self._samples[file] = dev[0]
            first = as_function(linker)

    def save(self, folder: Path) -> DevSet:
        """Write the model's files, and score the dev logs with them."""
        self._vocabulary.save(folder / VOCABULARY_FILE)
        for file, linker in self._linkers.items():
            export(linker, self._samples[file].inputs, folder / file)
        *first, last = (load_network(folder / file, self._run.threads) for file in self._linkers)
        return DevSet(self._dev_examples(first[0] if first else None), last)

    def _draw(self, first: Network | None) -> Draw:
        run = self._run
        # Self-training needs the mentions, which a run on stripped logs may not see.
        teaches = run.settings.mentions == "varied"
        unannotated = [model_labelled(log, self._vocabulary, first) for log in run.train] if first and teaches else []
        draw = partial(self._draw_examples, unannotated, first)
        if first or not run.settings.copies:
            return draw
        return from_stored_copies(draw, run.settings.copies, run.settings.seed, run.cache)

    def _draw_examples(
        self, unannotated: list[AnnotatedLog], first: Network | None, rng: random.Random, _: int
    ) -> list[Examples]:
        logs, mentions = self._run.train, self._run.settings.mentions
        draws = min(MAX_DRAWS, 1 + MIN_EPOCH_MESSAGES // sum(len(log.parents) for log in logs))
        drawn = logs * draws + [random_span(log, rng) for log in unannotated if log.parents]
        return [
            each
            for log in drawn
            for each in log_examples(training_copy(log, mentions, rng), log.parents, self._vocabulary, first)
        ]

    def _dev_examples(self, first: Network | None) -> list[tuple[AnnotatedLog, list[Examples]]]:
        return [
            (log, log_examples(messages, log.parents, self._vocabulary, first))
            for log, messages in dev_copies(self._run.dev, self._run.settings.mentions)
        ]


def _own_vocabulary(run: Run) -> Vocabulary:
    if not (run.cache.path / VOCABULARY_FILE).exists():
        with atomic_path(run.cache.path / VOCABULARY_FILE) as partial_file:
            build_vocabulary(run.train, run.settings.word_model).save(partial_file)
    return Vocabulary.load(run.cache.path)
