"""Words ranked by frequency, from wordfreq or from the order of a fastText .vec file."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from textaccess.errors import DataError
from textaccess.io.lines import read_lines
from textaccess.io.sources import PathLike, display_name

Ranks = dict[str, int]

VOCABULARY_SIZE = 100_000


@lru_cache(maxsize=2)
def load_ranks(vectors: str | None = None) -> Ranks:
    """Rank the most frequent words from 1, ignoring case."""
    if vectors is None:
        import wordfreq

        return _rank(wordfreq.iter_wordlist("en"))
    ranks = _rank(_vector_words(vectors))
    if not ranks:
        raise DataError(f"{display_name(vectors)} holds no words; --vectors needs a fastText .vec file")
    return ranks


def _rank(words: Iterable[str]) -> Ranks:
    ranks: Ranks = {}
    for word in words:
        ranks.setdefault(word.lower(), len(ranks) + 1)
        if len(ranks) == VOCABULARY_SIZE:
            break
    return ranks


def _vector_words(path: PathLike) -> Iterator[str]:
    for line in read_lines(path):
        word, _, values = line.text.partition(" ")
        is_header = line.number == 1 and word.isdigit() and values.strip().isdigit()
        if is_header or not line.text.strip():
            continue
        try:
            float(values.partition(" ")[0])
        except ValueError:
            raise DataError(
                f"{line.place}: expected a word and its vector; --vectors needs a fastText .vec file"
            ) from None
        yield word
