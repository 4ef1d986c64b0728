"""The linker's words: their rank in general English, and a fixed vector for each."""

import hashlib
import math
import re
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

VOCABULARY_FILE = "vocabulary.npz"
# The networks see only these words of general English. A channel's jargon counts only toward similarity.
ENGLISH_WORDS = 20_000
VECTOR_WIDTH = 96
TOPIC_WIDTH = 64

PAD, NAME, URL, NUMBER, PATH, RARE, UNKNOWN = range(7)
MARKS = (*"?!.,:;'\"()-/*=<>@#$^+|`", "...", "??", "!!", ":)", ":(", ":p", ":d", ";)", ":/")
FIRST_WORD = UNKNOWN + 1 + len(MARKS)
EMBEDDING_ROWS = FIRST_WORD + ENGLISH_WORDS
MAX_WEIGHT = 12
STEM_LETTERS = 6

TOKEN = re.compile(r"\w+://\S+|www\.\S+|[:;]-?[()pd/](?!\w)|[~.]?/?\w+(?:['’./+-]\w+)*|\.{3,}|\?{2,}|!{2,}|[^\w\s]")


class Vocabulary:
    def __init__(self, words: list[str], vectors: NDArray[np.int8]) -> None:
        """`vectors` has a row for each mark and then for each word."""
        self.words, self._vectors = words, vectors
        self.ids = {word: index for index, word in enumerate((*MARKS, *words), UNKNOWN + 1)}
        self.read_word = lru_cache(maxsize=1 << 15)(self._tokenize)
        self.vector_rows = np.vstack([np.zeros((UNKNOWN + 1, VECTOR_WIDTH), np.int8), vectors])
        # The first component tells little but frequency. Rarer words get longer topic vectors.
        topics = self.vector_rows[:, 1 : TOPIC_WIDTH + 1].astype(np.float32)
        weights = np.array([rarity(row) for row in range(len(topics))]) * (127 / MAX_WEIGHT)
        lengths = np.sqrt((topics * topics).sum(axis=1))
        self.topic_rows = np.rint(topics * (weights / np.maximum(lengths, 1))[:, None]).astype(np.int8)

    @cached_property
    def digest(self) -> str:
        """Vocabularies with one digest give the same features."""
        return hashlib.sha256("\n".join(self.words).encode() + self._vectors.tobytes()).hexdigest()

    def id_of(self, token: str) -> int:
        if known := self.ids.get(token):
            return known
        if "://" in token or token.startswith("www."):
            return URL
        if not token[-1].isalnum() or token[0] in ":;":
            return self.ids.get(token[:3]) or self.ids.get(token[:2]) or self.ids.get(token[0] + token[-1], UNKNOWN)
        return NUMBER if token[0].isdigit() else PATH if "/" in token else UNKNOWN

    def _tokenize(self, word: str) -> tuple[tuple[int, ...], dict[str, int] | None]:
        """A word's tokens, and its stems with their rarity if it has any. An empty word stands for a name."""
        if not word:
            return (NAME,), None
        ids, stems = [], {}
        for token in TOKEN.findall(word.replace("’", "'")):
            ids.append(self.id_of(token))
            if len(token) > 1 and token[-1].isalnum() and (weight := rarity(ids[-1])):
                parts = [token] if token.isalnum() or ids[-1] == URL or "'" in token else _parts(token)
                for part in parts:
                    stems[part.removesuffix("s")[:STEM_LETTERS] if part.isalpha() else part] = weight
        return tuple(ids), stems or None

    def save(self, file: Path) -> None:
        with file.open("wb") as stream:
            words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
            np.savez_compressed(stream, words=words, vectors=self._vectors)

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls.read(folder / VOCABULARY_FILE)

    @classmethod
    def read(cls, file: Path) -> "Vocabulary":
        with np.load(file, allow_pickle=False) as stored:
            return cls(stored["words"].tobytes().decode().split("\n"), stored["vectors"])


def _parts(token: str) -> list[str]:
    """A path or a compound, and the words inside it."""
    return [
        token,
        *(part for part in "".join(c if c.isalnum() else " " for c in token).split() if len(part) > 2),
    ]


def rarity(word_id: int) -> int:
    """How much sharing this word says, as a whole number: 0 for marks and the commonest words."""
    if word_id <= UNKNOWN:
        return MAX_WEIGHT // 2 if word_id == NUMBER else MAX_WEIGHT
    rank = word_id - FIRST_WORD
    return 0 if rank < 60 else min(MAX_WEIGHT, round(1.4 * math.log2(rank / 40)))
