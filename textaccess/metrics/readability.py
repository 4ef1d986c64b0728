"""Flesch-Kincaid grade level."""

import re
from collections.abc import Iterable

from textaccess.sentences import count_sentences

_WORD = re.compile(r"\w+(?:['’.,-]\w+)*")
_VOWEL_GROUPS = re.compile(r"[aeiouyàâäéèêëîïôöùûü]+")
_SILENT_ENDING = re.compile(
    r"(?:[^aeiouyl]|[aeiouylr]l)e$|[^aeiouytd]ed$|[^aeiouylscgxzh]es$|[aeiouy]les$|[^aeiouy]e(?:ly|ful|ment|less)$"
)
_SPLIT_VOWELS = re.compile(r"[^ctsg]ia|[^ctsgxn]io|[^gq]ua|eo(?!p)|[aeiouy]ing|iu|ie(?:t|nc|st$)|creat[^u]|[aeiouy]sm$")


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def count_syllables(word: str) -> int:
    """An estimate from spelling."""
    word = word.lower()
    groups = len(_VOWEL_GROUPS.findall(word)) + len(_SPLIT_VOWELS.findall(word))
    return max(1, groups - bool(_SILENT_ENDING.search(word)))


def fkgl(texts: Iterable[str]) -> float:
    """The grade of the texts taken together, never below 0. Punctuation marks are not words."""
    sentences = words = syllables = 0
    for text in texts:
        own = _WORD.findall(text)
        sentences += count_sentences(text)
        words += len(own)
        syllables += sum(map(count_syllables, own))
    return max(0.0, 0.39 * words / sentences + 11.8 * syllables / words - 15.59) if words else 0.0
