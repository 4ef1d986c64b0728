"""How well a way of scoring orders the held-out candidates."""

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.features import MEASURES, candidate_features

from .examples import Example, candidates_of

Scorer = Callable[[str, Sequence[Candidate]], Sequence[float]]


def pairwise_accuracy(examples: Sequence[Example], scorer: Scorer) -> float:
    """The percentage of pairs put in the gold order, as a mean over sentences. A tie counts as half right."""
    shares = []
    for example in examples:
        gold, scores = np.array(example["gold"]), np.array(scorer(example["source"], candidates_of(example)))
        if (is_better := gold[:, None] > gold[None, :]).any():
            shares.append(float((np.sign(scores[:, None] - scores[None, :])[is_better].mean() + 1) / 2))
    return 100 * fmean(shares or [0.5])


def baselines(training: Sequence[Example]) -> dict[str, Scorer]:
    best = [each["candidates"][int(np.argmax(each["gold"]))][0] for each in training]
    usual = float(np.median([len(text) / len(each["source"]) for text, each in zip(best, training, strict=True)]))

    def measure(name: str) -> Callable[[str, Sequence[Candidate]], np.ndarray]:
        return lambda source, candidates: candidate_features(source, candidates, ())[:, MEASURES.index(name)]

    return {
        "longest": lambda *given: measure("compression")(*given).tolist(),
        "most_shared_words": lambda *given: measure("jaccard")(*given).tolist(),
        "fewest_rules": lambda *given: (-measure("applications")(*given)).tolist(),
        "usual_length": lambda *given: (-abs(measure("compression")(*given) - usual)).tolist(),
    }
