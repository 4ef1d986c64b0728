"""Clean pairs for training (thesis, section 2.4.2), and keep evaluation sentences out of them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import ftfy
from sacremoses import MosesDetokenizer

from textaccess.simplify.guard.checks import FACT_CHECKS, find_faults
from textaccess.simplify.guard.form import final_mark
from textaccess.simplify.words import lower_words

MIN_WORDS = 3
MAX_WORDS = 80
LENGTH_RATIOS = (0.2, 1.5)

_TREEBANK = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "``": '"',
    "''": '"',
    " n't": "n't",
    " -- ": " – ",
}
_TOKENISED = re.compile(r" [.!?]$| , |-LRB-| 's ")
_detokenizer = MosesDetokenizer("en")


@lru_cache(maxsize=64)
def detokenize(text: str) -> str:
    text = " ".join(text.split())
    if not text.isascii():
        text = ftfy.fix_encoding(text)
    if not _TOKENISED.search(text):
        return text
    for written, meant in _TREEBANK.items():
        text = text.replace(written, meant)
    text = _detokenizer.detokenize(text.split(), unescape=False)
    return re.sub(r"(?<=\w) - (?=\w)", "-", text)


def clean_pair(source: str, simple: str) -> tuple[str, str]:
    """Detokenise, and give the simple side the capital and the full stop that its writer forgot."""
    source, simple = detokenize(source), detokenize(simple)
    if source[:1].isupper():
        simple = simple[:1].upper() + simple[1:]
    return source, simple if final_mark(simple) else simple + final_mark(source)


def rejection(source: str, simple: str) -> str | None:
    """Why a cleaned pair is unfit to train on, if it is."""
    if not all(MIN_WORDS <= len(side.split()) <= MAX_WORDS for side in (source, simple)):
        return "length"
    if not LENGTH_RATIOS[0] <= len(simple) / len(source) <= LENGTH_RATIOS[1]:
        return "compression"
    if find_faults(source, simple, may_delete=True, checks=FACT_CHECKS):
        return "invents or changes facts"
    return None


class NearCopies:
    """Recognises reworded copies of some sentences. Several corpora quote the same Wikipedia articles."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._owners = defaultdict(list)
        self._sizes = []
        for index, sentence in enumerate(sentences):
            trigrams = _trigrams(sentence)
            self._sizes.append(len(trigrams))
            for trigram in trigrams:
                self._owners[trigram].append(index)

    def __contains__(self, text: str) -> bool:
        shared: defaultdict[int, int] = defaultdict(int)
        for trigram in _trigrams(text):
            for owner in self._owners.get(trigram, ()):
                shared[owner] += 1
        return any(2 * count > self._sizes[owner] for owner, count in shared.items())


def _trigrams(text: str) -> set[tuple[str, ...]]:
    words = lower_words(text)
    return set(zip(words, words[1:], words[2:], strict=False))
