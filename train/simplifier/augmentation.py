"""More examples, as in Maddela et al. 2021: a source's best-ranked splits and deletions, paired with its references."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from textaccess.simplify.edits.generate import rule_candidates
from textaccess.simplify.edits.ranker import Ranker

from ..progress import bar
from .cleaning import rejection
from .dataset import CHUNK, Example, add_controls, faithfulness

BEST_CANDIDATES = 2


def augmented_examples(examples: Sequence[Example]) -> list[Example]:
    """A candidate stands in for the source only where it is nearer to the reference, and has all of its facts."""
    ranker = Ranker()
    by_source = defaultdict(list)
    # Parsing is the cost, so where some sources have many references, only those are used.
    for example in [each for each in examples if "agreement" in each["controls"]] or examples:
        by_source[example["source"]].append(example)
    sources = list(by_source)
    made = []
    for start in bar(range(0, len(sources), CHUNK), "augmenting"):
        chunk = sources[start : start + CHUNK]
        for source, candidates in zip(chunk, rule_candidates(chunk), strict=True):
            ranked = sorted(zip(ranker.scores(source, candidates), (each.text for each in candidates), strict=True))
            made += [
                _with_source(example, text)
                for _, text in ranked[-BEST_CANDIDATES:]
                for example in by_source[source]
                if _is_nearer(text, example) and not rejection(text, example["simple"])
            ]
    add_controls(made)
    return made


def _is_nearer(candidate: str, example: Example) -> bool:
    near, far = (Indel.normalized_similarity(text, example["simple"]) for text in (candidate, example["source"]))
    return far < near < 1


def _with_source(example: Example, source: str) -> Example:
    controls = example["controls"] | faithfulness(source, example["simple"])
    return Example(source=source, simple=example["simple"], masked=None, controls=controls, share=example["share"])
