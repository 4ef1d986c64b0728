"""Simplification test sets, under the names that EASSE gives them."""

from collections.abc import Sequence
from dataclasses import dataclass

from textaccess.corpora.catalog import find_corpus
from textaccess.errors import DataError, UsageError, counted
from textaccess.io.lines import read_texts
from textaccess.io.sources import PathLike, display_name

# name -> corpus, source file, start of the reference files' names
TEST_SETS = {
    "asset_test": ("asset", "asset.test.orig", "asset.test.simp."),
    "asset_valid": ("asset", "asset.valid.orig", "asset.valid.simp."),
    "turkcorpus_test": ("turkcorpus", "test.truecase.detok.orig", "test.truecase.detok.simp."),
    "turkcorpus_valid": ("turkcorpus", "tune.truecase.detok.orig", "tune.truecase.detok.simp."),
    "turkcorpus_test_legacy": (
        "turkcorpus",
        "legacy/test.8turkers.tok.norm",
        "legacy/test.8turkers.tok.turk.",
    ),
    "hsplit_test": ("hsplit", "hsplit.tok.src", "hsplit.tok."),
}


@dataclass(frozen=True)
class ReferenceSet:
    """Source sentences, and for each of them its simplifications."""

    sources: list[str]
    references: list[list[str]]


def load_test_set(name: str) -> ReferenceSet:
    if name not in TEST_SETS:
        raise UsageError(f"there is no test set {name!r}; choose from {', '.join(TEST_SETS)}")
    corpus_name, source, prefix = TEST_SETS[name]
    corpus = find_corpus(corpus_name)
    folder = corpus.fetch()
    references = [folder / file for file in corpus.files if file.startswith(prefix) and file != source]
    return read_reference_set(folder / source, references)


def read_reference_set(source_file: PathLike, reference_files: Sequence[PathLike]) -> ReferenceSet:
    sources = read_texts(source_file)
    if not sources:
        raise DataError(f"{display_name(source_file)} is empty; it needs one source sentence a line")
    columns = [read_texts(path) for path in reference_files]
    for path, column in zip(reference_files, columns, strict=True):
        if len(column) != len(sources):
            raise DataError(
                f"{display_name(path)} has {counted(len(column), 'line')} but {display_name(source_file)} has "
                f"{len(sources)}; each source needs one line in every reference file"
            )
    return ReferenceSet(sources, [list(row) for row in zip(*columns, strict=True)])
