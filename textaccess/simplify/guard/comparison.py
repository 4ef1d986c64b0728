"""A source and a candidate as words, and the difference between them."""

import re
from collections import Counter
from functools import lru_cache
from itertools import compress, groupby
from typing import NamedTuple

from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import STOP_WORDS, WORD, expand_contractions

_TOKEN = re.compile(rf"{WORD.pattern}|[^\w\s]")
_OPENS_SENTENCE = frozenset(".!?:•")
_QUOTES = frozenset("\"'“”‘’([")


class Fault(NamedTuple):
    """Why a candidate fails. A `dropped` fault is forgiven when the user asks for deletion."""

    kind: str
    detail: str
    dropped: bool = False

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"


class Text:
    """Parallel lists over a text's words and punctuation marks."""

    def __init__(self, text: str) -> None:
        lemma = load_lexicon().lemma
        self.text = text
        self.tokens: list[str] = _TOKEN.findall(expand_contractions(text))
        self.lower = [token.lower() for token in self.tokens]
        self.lemmas = [lemma(word) for word in self.lower]
        self.is_content = [word[0].isalnum() and word not in STOP_WORDS for word in self.lower]
        self.content = [lemma for lemma, kept in zip(self.lemmas, self.is_content, strict=True) if kept]
        self.lemma_counts = Counter(self.lemmas)
        self.words = frozenset(self.lower)
        self.spaced = f" {' '.join(self.lower)} "

    def at(self, index: int) -> str:
        return self.lower[index] if 0 <= index < len(self.lower) else ""

    def starts_sentence(self, index: int) -> bool:
        while self.at(index - 1) in _QUOTES:
            index -= 1
        return index == 0 or self.lower[index - 1] in _OPENS_SENTENCE

    def has_any(self, phrases: tuple[str, ...]) -> str | None:
        return next((phrase for phrase in phrases if f" {phrase} " in self.spaced), None)


# A source is read once for all its candidates, and a candidate once for all who judge it.
read_text = lru_cache(maxsize=1024)(Text)


class Comparison:
    def __init__(self, source: str, candidate: str) -> None:
        self.source = read_text(source)
        self.candidate = read_text(candidate)
        self.lost = _words_only_in(self.source, self.candidate)
        self.new = _words_only_in(self.candidate, self.source)

    def lost_stretches(self) -> list[list[str]]:
        """Each run of the source's content words that the candidate lacks."""
        content = compress(self.source.lower, self.source.is_content)
        return [list(run) for is_lost, run in groupby(content, self.lost.__contains__) if is_lost]


def _words_only_in(text: Text, other: Text) -> dict[str, str]:
    """Map each word that `other` lacks in every form to its lemma."""
    return {
        word: lemma
        for word, lemma in zip(text.lower, text.lemmas, strict=True)
        if lemma not in other.lemma_counts and word not in other.words and word[0].isalpha()
    }


def phrases(listed: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in listed.split(","))
