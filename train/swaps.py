"""Build the guard's table of attested swaps from the model-labelled rewrites.

    python -m textaccess.train.swaps

The rewrites' sources are in the named corpora, which are downloaded if need be.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import product

from textaccess.simplify.guard.comparison import Comparison, Text
from textaccess.simplify.guard.swaps import SWAPS_FILE
from textaccess.simplify.lexicon import load_lexicon

from .simplifier.dataset import read_grouped
from .simplifier.pairs import NAMED
from .simplifier.rewrites import labelled_rewrites

# In a longer change, it is unclear which word stands for which.
MAX_CHANGED_WORDS = 3
MIN_EVIDENCE = 0.99
# Of all that stands in a word's place, what is rarer than this is mostly a slip of the alignment.
MIN_SHARE = 0.025


def _changes(pair: Comparison) -> Iterator[tuple[set[str], set[str]]]:
    """For each place where the two differ, the content lemmas that go and those that come."""

    def only(text: Text, words: dict[str, str], start: int, end: int) -> set[str]:
        places = (at for at in range(start, end) if text.is_content[at] and text.lower[at] in words)
        return {text.lemmas[at] for at in places if text.lower[at] in load_lexicon()}

    matcher = SequenceMatcher(None, pair.source.lemmas, pair.candidate.lemmas, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        if lost := only(pair.source, pair.lost, start, end):
            yield lost, only(pair.candidate, pair.new, new_start, new_end)


def build_swaps(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each lemma with those that were put in its place. A change of several words is weaker evidence."""
    evidence: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for source, simple in pairs:
        for lost, new in _changes(Comparison(source, simple)):
            size = max(len(lost), len(new))
            for old, plain in product(lost, new) if size <= MAX_CHANGED_WORDS else ():
                evidence[old][plain] += 1 / size
    swaps = {}
    for old, own in sorted(evidence.items()):
        needed = max(MIN_EVIDENCE, MIN_SHARE * sum(own.values()))
        if attested := sorted(plain for plain, weight in own.items() if weight >= needed):
            swaps[old] = " ".join(attested)
    return swaps


if __name__ == "__main__":
    rewrites = labelled_rewrites(read_grouped(tuple(NAMED)))
    # The direct rewrites move their words about, so that too many false pairs line up.
    table = build_swaps((each.source, each.simple) for each in rewrites if each.kind == "plain")
    SWAPS_FILE.write_bytes(gzip.compress(json.dumps(table, separators=(",", ":")).encode(), mtime=0))
