"""Flesch-Kincaid grade level."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from textaccess.sentences import count_sentences

_WORD = re.compile(r"\w+(?:['’.,-]\w+)*")
_VOWEL_GROUPS = re.compile(r"[aeiouyàâäéèêëîïôöùûü]+")
_SILENT_ENDING = re.compile(
    r"(?:[^aeiouyl]|[aeiouylr]l)e$|[^aeiouytd]ed$|[^aeiouylscgxzh]es$|[aeiouy]les$|[^aeiouy]e(?:ly|ful|ment|less)$"
)
_SPLIT_VOWELS = re.compile(r"[^ctsg]ia|[^ctsgxn]io|[^gq]ua|eo(?!p)|[aeiouy]ing|iu|ie(?:t|nc|st$)|creat[^u]|[aeiouy]sm$")
_LONE_FULL_STOP = re.compile(r"[^\s.] [.!?] (?=\w)")


def sentence_count(text: str) -> int:
    """Also right for tokenised text, as test sets have it, whose sentences may start in lower case."""
    stops = len(_LONE_FULL_STOP.findall(text))
    return max(count_sentences(text), stops + 1 if stops else 0)


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


@lru_cache(maxsize=4096)
def count_syllables(word: str) -> int:
    """An estimate from spelling."""
    word = word.lower()
    groups = len(_VOWEL_GROUPS.findall(word)) + len(_SPLIT_VOWELS.findall(word))
    return max(1, groups - bool(_SILENT_ENDING.search(word)))


@dataclass
class GradeCounts:
    """What the grade needs, gathered over any number of texts. Punctuation marks are not words."""

    sentences: int = 0
    words: int = 0
    syllables: int = 0

    def add(self, text: str) -> None:
        words = _WORD.findall(text)
        self.sentences += sentence_count(text)
        self.words += len(words)
        self.syllables += sum(map(count_syllables, words))

    def grade(self) -> float:
        """Never below 0."""
        if not self.words:
            return 0.0
        return max(0.0, 0.39 * self.words / self.sentences + 11.8 * self.syllables / self.words - 15.59)


def fkgl(texts: Iterable[str]) -> float:
    """The grade of the texts taken together."""
    counts = GradeCounts()
    for text in texts:
        counts.add(text)
    return counts.grade()
