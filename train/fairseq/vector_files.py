"""Read word vectors from fastText's two kinds of file: .vec, which is text, and .bin."""

import struct
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from textaccess.errors import DataError, UsageError, require_extra
from textaccess.io.lines import Line, read_lines
from textaccess.io.sources import DECOMPRESSORS, peeked, read_chunks

Vectors = dict[str, NDArray[np.float32]]

_BINARY_MARK = struct.pack("<i", 793712314)
# Of a .bin file's header: the vectors' size, the number of n-gram rows, and the number of words.
_BINARY_HEADER = struct.Struct("<8xi28xi24xi")
_REMEDY = "--embeddings takes a fastText .vec or .bin file"


def check_vector_file(path: str, dim: int) -> None:
    """Read only the start, so that a wrong file is refused at once."""
    if not Path(path).is_file():
        raise UsageError(f"there is no file {path}; {_REMEDY}, or the word corpus")
    if header := _binary_header(path):
        found = _checked_binary_size(path, header)
    else:
        line = next(_vector_lines(path), None)
        if line is None:
            raise DataError(f"{path} holds no vectors; {_REMEDY}")
        found = len(_parsed(line, None))
    if found != dim:
        raise UsageError(f"the vectors in {path} have {found} numbers, and the model's have {dim}; use --dim {found}")


def read_vectors(path: str, words: Collection[str], dim: int) -> Vectors:
    """A .bin file has a vector for any word, made from its letters. In a .vec file, another case may stand in."""
    if _binary_header(path):
        import fasttext

        try:
            model = fasttext.load_model(path)
        except (ValueError, MemoryError) as error:
            raise DataError(f"fastText cannot load {path}: {error}") from error
        return {word: vector for word in words if (vector := model.get_word_vector(word)).any()}
    wanted = {word.lower() for word in words}
    exact: Vectors = {}
    any_case: Vectors = {}
    for line in _vector_lines(path):
        word = line.text.replace("\t", " ", 1).partition(" ")[0]
        if word.lower() in wanted:
            any_case.setdefault(word.lower(), exact.setdefault(word, _parsed(line, dim)))
    return {word: exact.get(word, any_case[word.lower()]) for word in words if word.lower() in any_case}


def _binary_header(path: str) -> bytes | None:
    start, _ = peeked(read_chunks(path), lambda start: len(start) >= _BINARY_HEADER.size)
    return start[: _BINARY_HEADER.size].ljust(_BINARY_HEADER.size, b"\1") if start.startswith(_BINARY_MARK) else None


def _checked_binary_size(path: str, header: bytes) -> int:
    if Path(path).suffix.lower() in DECOMPRESSORS:
        raise UsageError(f"fastText cannot read {path} while it is packed; unpack it first")
    dim, ngrams, words = _BINARY_HEADER.unpack(header)
    # fastText does not notice that a file ends early: it hangs, or reads noise.
    if Path(path).stat().st_size < 4 * dim * (ngrams + 2 * words):
        raise DataError(f"{path} is cut short, or holds a classifier and not word vectors; download it again")
    require_extra("fasttext", "fasttext")
    return dim


def _vector_lines(path: str) -> Iterator[Line]:
    """All but blank lines, and the header of two whole numbers."""
    lines = (line for line in read_lines(path) if line.text.strip())
    first = next(lines, None)
    if first is not None and [field.isdigit() for field in first.text.split()] != [True, True]:
        yield first
    yield from lines


def _parsed(line: Line, dim: int | None) -> NDArray[np.float32]:
    try:
        vector = np.array(line.text.replace("\t", " ").partition(" ")[2].split(), dtype=np.float32)
    except ValueError:
        vector = np.empty(0, np.float32)
    if not len(vector) or dim not in (None, len(vector)) or not np.isfinite(vector).all():
        raise DataError(f"{line.place}: expected a word and its {f'{dim} ' if dim else ''}numbers; {_REMEDY}")
    return vector
