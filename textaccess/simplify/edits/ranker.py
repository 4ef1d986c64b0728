"""Score a sentence's candidates with a small feed-forward network, in numpy."""

from collections.abc import Sequence
from zipfile import BadZipFile

import numpy as np

from textaccess.io.sources import PathLike
from textaccess.models.lookup import load_model
from textaccess.models.manifest import damaged
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.features import MEASURES, candidate_features

WEIGHTS_FILE = "weights.npz"
WEIGHT_NAMES = ("mean", "scale", "hidden", "bias", "output")


class Ranker:
    """`model` is a name, a folder or a Hugging Face id. Raises MissingError if it cannot be had."""

    def __init__(self, model: PathLike | None = None) -> None:
        found = load_model(model, "ranker")
        self._rules: list[str] = found.setting("rules")
        try:
            with np.load(found.folder / WEIGHTS_FILE) as stored:
                self._weights = [stored[name] for name in WEIGHT_NAMES]
        except (OSError, ValueError, KeyError, BadZipFile) as error:
            raise damaged(found.folder, f"{WEIGHTS_FILE} cannot be read") from error
        if not isinstance(self._rules, list) or len(self._weights[0]) != len(MEASURES) + len(self._rules):
            raise damaged(found.folder, "its weights do not fit its rules")

    def scores(self, source: str, candidates: Sequence[Candidate]) -> list[float]:
        """Higher is better. Scores compare only among the candidates of one source."""
        mean, scale, hidden, bias, output = self._weights
        features = (candidate_features(source, candidates, self._rules) - mean) / scale
        # Row by row, so that a score does not depend on the other candidates, even in its last digit.
        return [float(np.maximum(row @ hidden + bias, 0) @ output) for row in features]
