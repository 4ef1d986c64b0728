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

    def __contains__(self, word: str) -> bool:
        """Whether this is an ordinary word, as opposed to a name or a misspelling."""
        return word in self._words or word in self._forms

    def lemma(self, word: str) -> str:
        return self._forms.get(word, word)

    def antonyms(self, word: str) -> set[str]:
        return {*self._antonyms.get(word, "").split(), *self._antonyms.get(self.lemma(word), "").split()}

    def is_person(self, lemma: str) -> bool:
        return lemma in self._parties

    def can_be_same_person(self, one: str, other: str) -> bool:
        return other in self._parties.get(one, "").split() or one in self._parties.get(other, "").split()


@cache
def load_lexicon() -> Lexicon:
    return Lexicon()
