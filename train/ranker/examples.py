"""Source sentences with their candidates, and each candidate's gold score."""

import math
import random
from collections.abc import Sequence
from statistics import fmean
from typing import Any, TypedDict

from textaccess.corpora.testsets import load_test_set
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.generate import rule_candidates
from textaccess.simplify.edits.neural import neural_candidates
from textaccess.simplify.simplifier import Simplifier

from ..simplifier.cleaning import NearCopies, rejection
from ..simplifier.dataset import held_out_split
from ..simplifier.pairs import NAMED
from .gold import BertScore, f1, length_penalty
from .settings import Settings

# A source and its references.
Sentence = tuple[str, list[str]]


class Example(TypedDict):
    source: str
    candidates: list[list[Any]]  # the fields of each Candidate
    gold: list[float]


def candidates_of(example: Example) -> list[Candidate]:
    return [Candidate(text, tuple(rules), *flags) for text, rules, *flags in example["candidates"]]


def choose_sentences(settings: Settings) -> dict[str, list[Sentence]]:
    """The sentences for `training`, those with the most references first, and the simplifier's own for `tuning`."""
    training, tuning = held_out_split(settings.data, settings.held_out, settings.seed)
    # The test sentences are read only so that copies of them can be left out.
    tests = load_test_set("asset_test").sources if any(name in NAMED for name in settings.data) else []
    reserved = NearCopies([*tuning, *tests])
    sources = sorted(training)
    random.Random(settings.seed).shuffle(sources)
    sources.sort(key=lambda source: -sum(map(len, training[source].values())))
    chosen: list[Sentence] = []
    for source in sources:
        if len(chosen) == settings.sentences:
            break
        if source not in reserved and (references := _references(source, training[source], settings.references)):
            chosen.append((source, references))
    held_out = [(source, _references(source, by_corpus, settings.references)) for source, by_corpus in tuning.items()]
    return {"training": chosen, "tuning": [each for each in held_out if each[1]]}


def _references(source: str, by_corpus: dict[str, list[str]], most: int) -> list[str]:
    """Corpora are not mixed, since each has its own idea of how much to change."""
    listed = max(by_corpus.values(), key=len)
    return [simple for simple in listed if simple != source and not rejection(source, simple)][:most]


def make_examples(
    sentences: Sequence[Sentence], scorer: BertScore, simplifier: Simplifier | None, neural_share: float, weight: float
) -> list[Example]:
    """The first `neural_share` of the sentences also get the model's candidates. One candidate is nothing to rank."""
    sources = [source for source, _ in sentences]
    candidates = rule_candidates(sources)
    if simplifier:
        rewrites = neural_candidates(simplifier, sources[: math.ceil(neural_share * len(sources))])
        for own, neural in zip(candidates, rewrites, strict=False):
            own += [each for each in neural if all(each.text != other.text for other in own)]
    useful = [(*sentence, own) for sentence, own in zip(sentences, candidates, strict=True) if len(own) > 1]
    vectors = scorer.embed([text for _, references, own in useful for text in (*references, *(c.text for c in own))])

    def gold(source: str, text: str, references: list[str]) -> float:
        return fmean(
            f1(vectors[text], vectors[each]) * length_penalty(source, text, each, weight) for each in references
        )

    return [
        Example(
            source=source,
            candidates=[[each.text, each.rules, each.splits, each.deletes] for each in own],
            gold=[gold(source, each.text, references) for each in own],
        )
        for source, references, own in useful
    ]
