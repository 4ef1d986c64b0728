"""What a rewrite is worth, in points of SARI: close to its references, and with nothing doubtful."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from textaccess.metrics.sari import count_corpus, operation_scores
from textaccess.sentences import count_sentences, split_sentences
from textaccess.simplify.guard.comparison import Comparison, read_text
from textaccess.simplify.guard.grounding import ungrounded_words, unreplaced_words

# Of SARI's add, keep and delete scores. The model changes less than people do, so its agreement to delete counts more.
WEIGHTS = (2.5, 1.0, 7.0)
# For each new word that no reference has, that stands for nothing in the source, and each word lost without an heir.
UNATTESTED_WORD = 3.0
UNGROUNDED_WORD = 2.0
UNREPLACED_WORD = 0.8
# For each two neighbouring words that neither the source nor a reference has. Slips of grammar show there.
UNATTESTED_PAIR = 0.9
# SARI pays for any split, so the model would pad a sentence to get one. A new sentence must earn its place.
NEW_SENTENCE = 1.0
THIN_SENTENCE = 8.0
MIN_OWN_WORDS = 2
REPEATED_WORD = 1.5
# SARI is a corpus score, so a rewrite is valued by what it adds to a corpus of sentences with these counts,
# typical of ASSET valid. They are laid out as in metrics/sari.py, with keep and delete counted for one reference.
_TYPICAL = np.array(
    [
        [[1.5, 2.8, 18.1], [2.7, 6.3, 47.2], [2.8, 8.2, 64.9], [2.7, 9.4, 76.9]],
        [[13.2, 16.4, 15.8], [8.4, 12.7, 11.5], [5.6, 9.9, 8.8], [3.8, 7.8, 6.7]],
        [[2.9, 5.5, 6.1], [5.1, 8.2, 9.4], [6.8, 9.9, 11.1], [8.2, 11.1, 12.1]],
    ]
)
_CORPUS_SENTENCES = 100


class Reward:
    """A word or a pair of words is attested if the source has it, or so many `witnesses` among the references."""

    def __init__(self, source: str, references: Sequence[str], witnesses: int = 1) -> None:
        self._source, self._references = source, references
        texts = map(read_text, [*[source] * witnesses, *references])
        counts = Counter(part for text in texts for part in {*text.lemmas, *pairwise(text.lower)})
        self._attested = {part for part, count in counts.items() if count >= witnesses}
        self._known: dict[str, float] = {}

    def __call__(self, rewrite: str) -> float:
        if rewrite not in self._known:
            self._known[rewrite] = self._sari(rewrite) - self._doubts(rewrite)
        return self._known[rewrite]

    def _sari(self, rewrite: str) -> float:
        (counts,) = count_corpus([self._source], [rewrite], [self._references], "easse")
        counts[1:] /= len(self._references)
        scores = operation_scores(_CORPUS_SENTENCES * _TYPICAL + counts, "easse")
        return _CORPUS_SENTENCES * float(scores @ WEIGHTS) / 3

    def _doubts(self, rewrite: str) -> float:
        pair = Comparison(self._source, rewrite)
        return (
            UNATTESTED_WORD * len(set(pair.candidate.content) - self._attested)
            + UNGROUNDED_WORD * len(ungrounded_words(pair))
            + UNREPLACED_WORD * len(unreplaced_words(pair))
            + UNATTESTED_PAIR * len(set(pairwise(pair.candidate.lower)) - self._attested)
            + _padding(pair)
        )


def _padding(pair: Comparison) -> float:
    old, new = Counter(pair.source.content), Counter(pair.candidate.content)
    cost = REPEATED_WORD * sum(max(0, count - max(old[lemma], 1)) for lemma, count in new.items())
    sentences = split_sentences(pair.candidate.text)
    if (added := len(sentences) - count_sentences(pair.source.text)) > 0:
        # A sentence's own words are those of the source that it does not merely say again.
        own = [sum(0 < new[lemma] <= old[lemma] for lemma in read_text(each).content) for each in sentences]
        cost += NEW_SENTENCE * added + THIN_SENTENCE * sum(count < MIN_OWN_WORDS for count in own)
    return cost
