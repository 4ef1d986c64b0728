"""Start the word pieces' embeddings from fastText's vectors (thesis, section 2.6.2)."""

import tempfile
from pathlib import Path

import numpy as np

from textaccess.errors import DataError, require_extra
from textaccess.simplify.codec import END, Codec

from ..progress import log
from .export import SIDES, WORD_START, side_file
from .settings import CORPUS
from .vector_files import Vectors, check_vector_file, read_vectors

EMBEDDINGS_FILE = "embeddings.txt"


def check_embeddings(source: str, dim: int) -> None:
    if source == CORPUS:
        require_extra("fasttext", "fasttext")
    else:
        check_vector_file(source, dim)


def write_embeddings(source: str, codec: Codec, folder: Path, dim: int, seed: int) -> None:
    """Write them beside the exported pairs. Pieces with no vector, and all control tokens, start at random."""
    pieces = codec.vocabulary()
    if source == CORPUS:
        vectors = _trained(pieces, folder, dim, seed)
    else:
        # A piece from inside a word is not the word that is spelt like it.
        words = {piece[1:]: piece for piece in pieces if piece.startswith(WORD_START) and piece[1:]}
        words |= {piece: piece for piece in pieces if not any(map(str.isalnum, piece)) and WORD_START not in piece}
        vectors = {words[word]: vector for word, vector in read_vectors(source, words, dim).items()}
    if len(vectors) < 2:
        raise DataError(f"{source} has vectors for almost none of the data's words; give English vectors")
    log.info("fastText gives vectors for %d of %d word pieces", len(vectors), len(pieces))
    # fairseq's own rows are centred and of length 1, and it scales the positions and the output to suit those.
    rows = np.stack(list(vectors.values()))
    rows -= rows.mean(axis=0)
    rows /= np.linalg.norm(rows, axis=1).mean() or 1
    _write_vectors(dict(zip(vectors, rows, strict=True)), folder / EMBEDDINGS_FILE, dim)


def _trained(pieces: list[str], folder: Path, dim: int, seed: int) -> Vectors:
    """Skip-gram vectors of the pieces themselves. More threads than one would give other vectors on every run."""
    import fasttext

    log.info("training fastText vectors")
    text = "".join(side_file(folder, "train", side).read_text("utf-8") for side in SIDES)
    # With one thread, fastText 0.9.3 leaves nine tenths of its rows as stray memory. So it is given a start for
    # every token, and has no rows for character n-grams, whose work the pieces already do.
    rng = np.random.default_rng(seed)
    tokens = {token for line in text.splitlines() for token in line.split()}
    starts = {token: rng.uniform(-1 / dim, 1 / dim, dim).astype(np.float32) for token in [END, *sorted(tokens)]}
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        corpus, start = Path(scratch, "corpus.txt"), Path(scratch, "start.vec")
        corpus.write_text(text, "utf-8")
        _write_vectors(starts, start, dim)
        model = fasttext.train_unsupervised(
            str(corpus), pretrainedVectors=str(start), dim=dim, minCount=1, maxn=0, bucket=0, thread=1, verbose=0
        )
    return {piece: model.get_word_vector(piece) for piece in pieces if piece in tokens}


def _write_vectors(vectors: Vectors, file: Path, dim: int) -> None:
    lines = (f"{token} {' '.join(f'{value:.6f}' for value in row)}\n" for token, row in vectors.items())
    file.write_text(f"{len(vectors)} {dim}\n{''.join(lines)}", "utf-8")
