"""A monolingual word aligner, whose noisy labels tell the encoder which words a rewrite copies."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from textaccess.simplify.words import STOP_WORDS


def copied_words(source: Sequence[str], simple: Sequence[str]) -> list[bool]:
    """Align the longest run of words in order, and then the content words that moved, each at most once."""
    copied = [False] * len(source)
    left = Counter(simple)
    for start, _, size in Indel.editops(source, simple).as_matching_blocks():
        copied[start : start + size] = [True] * size
        left.subtract(source[start : start + size])
    for at, word in enumerate(source):
        if not copied[at] and left[word] > 0 and word.isalnum() and word not in STOP_WORDS:
            copied[at] = True
            left[word] -= 1
    return copied


def copied_pieces(source: Sequence[str], target: Sequence[str]) -> list[bool | None]:
    """For each piece of the source, its word's label. Control tokens and the end have none."""
    (words, owners), (simple, _) = _words(source), _words(target)
    copied = copied_words(words, simple)
    return [None if owner is None else copied[owner] for owner in owners]


def _words(pieces: Sequence[str]) -> tuple[list[str], list[int | None]]:
    words: list[str] = []
    owners: list[int | None] = []
    for piece in pieces:
        if piece[0] == "<" and piece[-1] == ">":
            owners.append(None)
            continue
        if not (words and piece[0].isalnum() and (not words[-1] or words[-1][-1].isalnum())):
            words.append("")
        words[-1] += piece.lstrip("▁").lower()
        owners.append(len(words) - 1)
    return words, owners
