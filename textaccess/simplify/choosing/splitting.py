"""The model's splits, for sentences that no rule is sure of. Those that it finds likely are mostly sound."""

from collections import Counter
from collections.abc import Sequence

from textaccess.sentences import split_sentences
from textaccess.simplify.choosing.pool import Pool
from textaccess.simplify.edits.candidate import NEURAL, Candidate
from textaccess.simplify.guard.comparison import Comparison, read_text
from textaccess.simplify.levels import EDIT_CONTROLS

WIDTH = 5
# Doubts are negative log probabilities. Past this one, the sentence is better left whole.
MAX_DOUBT = 3.0
# The model overrules a rule's guess only with less doubt than this, and a rule's sure split never.
GUESS_DOUBT = 0.8
LOST_WORD_DOUBT = 1.0


def add_model_splits(pools: Sequence[Pool]) -> None:
    """They keep the wording, since the model errs most where it rewords."""
    asked = [(pool.attempts, EDIT_CONTROLS["split"]) for pool in pools]
    for pool, found in zip(pools, pools[0].rewriter.search(asked, WIDTH) if pools else (), strict=True):
        for text, likelihood in found.items():
            doubt = LOST_WORD_DOUBT * _lost_words(pool.source, text) - likelihood
            if doubt <= MAX_DOUBT and not _only_repeats(pool.source, text):
                pool.attempts.candidates.append(text)
                pool.doubts[text] = doubt


def split_doubt(pool: Pool, candidate: Candidate) -> float:
    if NEURAL in candidate.rules:
        return pool.doubts.get(candidate.text, MAX_DOUBT)
    return GUESS_DOUBT * candidate.is_guess + LOST_WORD_DOUBT * candidate.deletes


def _lost_words(source: str, split: str) -> int:
    pair = Comparison(source, split)
    return (Counter(pair.source.content) - Counter(pair.candidate.content)).total()


def _only_repeats(source: str, split: str) -> bool:
    """Whether one of its sentences still says all that the source does."""
    whole = Counter(read_text(source).content)
    return any(whole <= Counter(read_text(each).content) for each in split_sentences(split))
