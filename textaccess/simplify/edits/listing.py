"""Gather a sentence's candidates from the rules and the model, drop those that the guard doubts, and rank the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.generate import rule_candidates
from textaccess.simplify.edits.neural import neural_candidates
from textaccess.simplify.edits.ranker import Ranker
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.prose import why_not_prose, why_not_sentence
from textaccess.simplify.protect import matched_spans, term_pattern, verbatim_spans
from textaccess.simplify.segments import sentence_spans
from textaccess.simplify.simplifier import Simplifier
from textaccess.simplify.tokens import split_control_tokens


class Scored(NamedTuple):
    score: float
    candidate: Candidate


class Lister:
    """Without a `simplifier`, only the rules make candidates. No candidate changes or loses a term in `keep`."""

    def __init__(self, ranker: Ranker, simplifier: Simplifier | None = None, keep: Sequence[str] = ()) -> None:
        self._ranker, self._simplifier, self._keep = ranker, simplifier, keep
        self._terms = [term_pattern(keep)]

    def sentences(self, line: str) -> list[str]:
        """A line of code or a table's row stays whole."""
        text = split_control_tokens(line)[1]
        if why_not_prose(text):
            return [text.strip()]
        unbreakable = [*verbatim_spans(text), *matched_spans(text, self._terms)]
        return [text[start:end] for start, end, _ in sentence_spans(text, unbreakable)]

    def ranked(self, sentences: Sequence[str]) -> list[list[Scored]]:
        """Best first. What is not English prose has no candidates."""
        prose = list(dict.fromkeys(each for each in sentences if not (why_not_prose(each) or why_not_sentence(each))))
        by_rule = rule_candidates(prose, [matched_spans(each, self._terms) for each in prose])
        by_model = neural_candidates(self._simplifier, prose, self._keep) if self._simplifier else [[] for _ in prose]
        found = {source: self._rank(source, *own) for source, *own in zip(prose, by_rule, by_model, strict=True)}
        return [found.get(each, []) for each in sentences]

    def _rank(self, source: str, by_rule: list[Candidate], by_model: list[Candidate]) -> list[Scored]:
        sound = [each for each in by_rule if not find_faults(source, each.text, may_delete=each.deletes)]
        sound += [each for each in by_model if all(each.text != other.text for other in sound)]
        return sorted(map(Scored, self._ranker.scores(source, sound), sound), key=lambda each: -each.score)
