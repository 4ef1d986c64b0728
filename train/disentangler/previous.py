"""The previous-message baseline. It learns nothing, but is scored and stored as the other models are."""

from pathlib import Path

import numpy as np

from textaccess.chat.linker.features import Floats, Inputs
from textaccess.chat.linker.previous import previous_scores
from textaccess.chat.linker.speakers import NOBODY

from .examples import text_examples
from .run import Run
from .tuning import DevSet
from .words import NO_MODEL, build_vocabulary


class PreviousRecipe:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.settings = {"family": "previous"}

    def train(self) -> None:
        """There are no weights."""

    def save(self, folder: Path) -> DevSet:
        # A manifest must list a file.
        (folder / "README").write_text("Every message answers the one before it. There are no weights.\n", "utf-8")
        vocabulary = build_vocabulary([], NO_MODEL)
        return DevSet([(log, text_examples(log.messages, log.parents, vocabulary)) for log in self._run.dev], _score)


def _score(inputs: Inputs) -> Floats:
    return previous_scores(np.asarray(inputs["speakers"][:, 1] != NOBODY))
