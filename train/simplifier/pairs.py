"""Read complex and simple pairs from the named corpora, or from a user's file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from textaccess.corpora.catalog import find_corpus
from textaccess.corpora.testsets import load_test_set
from textaccess.errors import DataError, UsageError
from textaccess.io.download import sha256_of
from textaccess.io.lines import read_lines, read_texts
from textaccess.simplify.tokens import split_control_tokens

Pairs = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class PairSource:
    read: Callable[[], Pairs]
    # Beside corpora with many references, the noisier ones give only this share of their pairs an epoch.
    share: float = 1.0


def _references(test_set: str) -> Pairs:
    loaded = load_test_set(test_set)
    for source, references in zip(loaded.sources, loaded.references, strict=True):
        yield from ((source, reference) for reference in references)


def _rows(corpus: str) -> Iterator[list[str]]:
    found = find_corpus(corpus)
    for name in found.files:
        yield from (text.split("\t") for text in read_texts(found.fetch() / name))


def _wikisplit() -> Pairs:
    return ((row[0], row[1].replace(" <::::>", "")) for row in _rows("wikisplit"))


def _wiki_medical() -> Pairs:
    return ((row[0], row[1]) for row in _rows("wiki-medical") if len(row) > 1)


def _automets() -> Pairs:
    folder = find_corpus("automets").fetch()
    sides = (read_texts(folder / f"{side}MedicalCorpora") for side in ("Normal", "Simple"))
    return ((hard.split("\t")[-1], easy.split("\t")[-1]) for hard, easy in zip(*sides, strict=True))


def _onestopenglish() -> Pairs:
    corpus = find_corpus("onestopenglish")
    for name in corpus.files:
        for block in "\n".join(read_texts(corpus.fetch() / name)).split("*******"):
            sides = block.strip().split("\n")
            if len(sides) == 2:
                yield (sides[1], sides[0]) if name.startswith("ELE") else (sides[0], sides[1])


NAMED = {
    "asset": PairSource(lambda: _references("asset_valid")),
    "turkcorpus": PairSource(lambda: _references("turkcorpus_valid"), 0.6),
    "onestopenglish": PairSource(_onestopenglish),
    "wikisplit": PairSource(_wikisplit, 0.15),
    "wiki-medical": PairSource(_wiki_medical, 0.5),
    "automets": PairSource(_automets, 0.5),
}
OPEN_DATA = tuple(name for name in NAMED if find_corpus(name).commercial_use)


def pair_source(name: str) -> PairSource:
    if name in NAMED:
        return NAMED[name]
    if not Path(name).is_file():
        raise UsageError(f"{name} is neither a pairs file nor one of the corpora {', '.join(NAMED)}")
    return PairSource(lambda: _pairs_file(name))


def fingerprints(names: Iterable[str]) -> dict[str, str]:
    """The checksums of the user's own files, by which a work folder notices that one has changed."""
    for name in names:
        pair_source(name)
    return {name: sha256_of(Path(name)) for name in names if name not in NAMED}


def _pairs_file(path: str) -> Pairs:
    for line in read_lines(path):
        sides = split_control_tokens(line.text)[1].split("\t")
        if len(sides) == 2:
            yield sides[0], sides[1]
        elif line.text.strip():
            raise DataError(f"{line.place}: expected complex<TAB>simple, but found {len(sides) - 1} tabs")
