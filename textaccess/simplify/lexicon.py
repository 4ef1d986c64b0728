"""What the guard knows about English words. `train/lexicon.py` builds the file."""

import gzip
import json
from functools import cache
from pathlib import Path

LEXICON_FILE = Path(__file__).with_name("data") / "lexicon.json.gz"


class Lexicon:
    """All arguments are lower-case words."""

    def __init__(self) -> None:
        tables = json.loads(gzip.decompress(LEXICON_FILE.read_bytes()))
        self._words = frozenset(tables["words"].split())
        self._forms: dict[str, str] = tables["forms"]
        self._antonyms: dict[str, str] = tables["antonyms"]
        self._parties: dict[str, str] = tables["parties"]
        self._synonyms: dict[str, str] = tables["synonyms"]
        self._related: dict[str, str] = tables["related"]
        self._verbs: dict[str, str] = tables["verbs"]

    def __contains__(self, word: str) -> bool:
        """Whether this is an ordinary word, as opposed to a name or a misspelling."""
        return word in self._words or word in self._forms

    def lemma(self, word: str) -> str:
        return self._forms.get(word, word)

    def antonyms(self, word: str) -> set[str]:
        return {*self._antonyms.get(word, "").split(), *self._antonyms.get(self.lemma(word), "").split()}

    def is_plainer_synonym(self, lemma: str, other: str) -> bool:
        return other in self._synonyms.get(lemma, "").split()

    def are_related(self, one: str, other: str) -> bool:
        """Whether one lemma is a synonym of the other, a broader or derived word, or part of its definition."""
        return f" {other} " in f" {self._related.get(one, '')} " or f" {one} " in f" {self._related.get(other, '')} "

    def verb_kind(self, word: str) -> str | None:
        """For the plain form of a verb: whether the word is `mostly` a verb, or only `also` one."""
        return self._verbs.get(word)

    def is_person(self, lemma: str) -> bool:
        return lemma in self._parties

    def can_be_same_person(self, one: str, other: str) -> bool:
        return other in self._parties.get(one, "").split() or one in self._parties.get(other, "").split()


@cache
def load_lexicon() -> Lexicon:
    return Lexicon()
