"""The candidates that the neural model adds to those of the rules."""

from collections.abc import Iterable, Sequence

from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.simplifier import Simplifier

SHORT_LENGTH = 0.6


def neural_candidates(
    simplifier: Simplifier, sentences: Sequence[str], keep: Iterable[str] = ()
) -> list[list[Candidate]]:
    """The model's default rewrite and a short one, where they pass the guard and differ from the source."""
    terms = list(keep)
    tries = [simplifier.simplify_batch(sentences, nb_chars=length, keep=terms) for length in (None, SHORT_LENGTH)]
    return [
        [Candidate.neural(source, text) for text in dict.fromkeys(each.text for each in results) if text != source]
        for source, *results in zip(sentences, *tries, strict=True)
    ]
