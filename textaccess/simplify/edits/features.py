"""What the ranker sees of a candidate: the features of Maddela et al."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.words import lower_words

MEASURES = ("source words", "candidate words", "compression", "jaccard", "applications", "splits", "deletes")
MAX_WORDS = 80


def candidate_features(source: str, candidates: Sequence[Candidate], rules: Sequence[str]) -> np.ndarray:
    """A row for each candidate: the `MEASURES`, and then how often each of `rules` was applied."""
    source_words = lower_words(source)
    known = set(source_words)
    rows = []
    for candidate in candidates:
        words, applied = lower_words(candidate.text), Counter(candidate.rules)
        rows.append(
            [
                min(len(source_words), MAX_WORDS),
                min(len(words), MAX_WORDS),
                len(candidate.text) / max(len(source), 1),
                len(known.intersection(words)) / max(len(known.union(words)), 1),
                len(candidate.rules),
                candidate.splits,
                candidate.deletes,
                *(applied[rule] for rule in rules),
            ]
        )
    return np.array(rows, np.float32).reshape(len(rows), len(MEASURES) + len(rules))
