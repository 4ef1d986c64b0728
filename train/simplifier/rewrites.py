"""Plain rewrites that a large language model wrote for this project: model-labelled, and checked by no person.

A line of the file holds a kind, a source and its rewrite, between tabs. A source that belongs to a corpus is given only
by its key, so its rewrite can be used only beside that corpus.
"""

import hashlib
import lzma
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from textaccess.sentences import split_sentences

REWRITES_FILE = Path(__file__).with_name("data") / "rewrites.tsv.xz"
REWRITES_NAME = "model-labelled rewrites"
KEY_MARK = "#"


class Rewrite(NamedTuple):
    kind: str  # "direct", which rewords and reorders; "plain", which mostly rewords; or "split", which only splits
    source: str
    simple: str


def sentence_key(sentence: str) -> str:
    return KEY_MARK + hashlib.sha256(sentence.encode()).hexdigest()[:10]


def labelled_rewrites(grouped: Mapping[str, Mapping[str, Iterable[str]]]) -> Iterator[Rewrite]:
    """The rewrites that carry their source, and those of the sentences in `grouped`."""
    splits = (simple for by_corpus in grouped.values() for simple in by_corpus.get("wikisplit", ()))
    halves = (half.strip() for simple in splits for half in split_sentences(simple))
    known = {sentence_key(sentence): sentence for sentence in (*grouped, *halves)}
    with lzma.open(REWRITES_FILE, "rt", encoding="utf-8", newline="\n") as lines:
        for kind, source, simple in (line.removesuffix("\n").split("\t") for line in lines):
            if source in known or not source.startswith(KEY_MARK):
                yield Rewrite(kind, known.get(source, source), simple)


def for_training(rewrites: Sequence[Rewrite]) -> list[Rewrite]:
    """A small model learns more from one style, so a plain rewrite gives way to a direct one of its source."""
    direct = {each.source for each in rewrites if each.kind == "direct"}
    return [each for each in rewrites if each.kind != "plain" or each.source not in direct]
