"""Build the guard's lexicon from WordNet's database files and spelling lists.

    python -m textaccess.train.lexicon WORDNET_FOLDER WORD_LIST...

Debian's wordnet-base, wamerican and wbritish packages hold the inputs.
"""

import gzip
import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from textaccess.simplify.lexicon import LEXICON_FILE

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
PERSON_FILE = 18  # WordNet's lexicographer file noun.person
ENDINGS = {
    "v": [
        ("ies", "y"),
        ("ied", "y"),
        ("s", ""),
        ("es", ""),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
    "n": [("ies", "y"), ("s", ""), ("es", ""), ("men", "man")],
    "a": [
        ("ier", "y"),
        ("iest", "y"),
        ("er", "e"),
        ("er", ""),
        ("est", "e"),
        ("est", ""),
        ("ily", "y"),
        ("ly", ""),
    ],
}
COMMON_SENSES = 3

Key = tuple[str, str]  # part of speech, and a synset's offset or a word


@dataclass
class Synset:
    file: int
    words: list[str]
    pointers: list[tuple[str, Key, str]]

    def targets(self, *symbols: str) -> list[Key]:
        return [target for symbol, target, _ in self.pointers if symbol in symbols]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[Key, Synset] = {}
        self.senses: dict[Key, list[Key]] = {}
        self.tagged_senses: dict[Key, int] = {}
        self.irregular: dict[str, str] = {}
        for part, name in PARTS.items():
            for fields in _rows(folder / f"data.{name}"):
                self.synsets[part, fields[0]] = _synset(fields)
            for fields in _rows(folder / f"index.{name}"):
                count = int(fields[2])
                self.senses[part, fields[0]] = [(part, offset) for offset in fields[-count:]]
                self.tagged_senses[part, fields[0]] = int(fields[-count - 1])
            for form, lemma, *_ in _rows(folder / f"{name}.exc"):
                self.irregular.setdefault(form, lemma)

    def lemma(self, word: str) -> str:
        if word in self.irregular:
            return self.irregular[word]
        for part, endings in ENDINGS.items():
            for ending, replacement in endings:
                base = word.removesuffix(ending) + replacement
                is_agent = ending.endswith("er") and self.tagged_senses.get(("n", word), 0)
                is_form = word.endswith(ending) and not word.endswith("ss") and not is_agent
                if is_form and (len(base) > 2 or base in ("go", "do")) and (part, base) in self.senses:
                    return base
        return word

    def common_words(self, key: Key) -> list[str]:
        """The words for which this synset is one of the commonest senses."""
        return [word for word in self.synsets[key].words if key in self.senses[key[0], word][:COMMON_SENSES]]

    def antonyms(self) -> dict[str, set[str]]:
        """Opposite words. An adjective also opposes what resembles its antonym: difficult, simple."""
        opposites = defaultdict(set)
        for key, synset in self.synsets.items():
            for symbol, target, places in synset.pointers:
                if symbol != "!":
                    continue
                word = synset.words[int(places[:2], 16) - 1]
                others = {self.synsets[target].words[int(places[2:], 16) - 1], *self.common_words(target)}
                for similar in self.synsets[target].targets("&"):
                    others.update(self.common_words(similar))
                for one in {word, *self.common_words(key)}:
                    for other in others:
                        opposites[one].add(other)
                        opposites[other].add(one)
        return opposites

    def parties(self) -> dict[str, set[str]]:
        """Nouns for people, each with the words that can name the same person."""
        parties = {}
        for (part, word), senses in self.senses.items():
            as_noun = self.tagged_senses[part, word]
            mostly_other = any(self.tagged_senses.get((other, word), 0) > as_noun for other in "va")
            if part == "n" and self.synsets[senses[0]].file == PERSON_FILE and not mostly_other:
                same = [sense for sense in senses if self.synsets[sense].file == PERSON_FILE]
                for _ in range(2):
                    same += [above for sense in same for above in self.synsets[sense].targets("@")]
                parties[word] = {other for sense in same for other in self.synsets[sense].words}
        return parties


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text("latin-1").splitlines()
    return [line.partition(" | ")[0].split() for line in lines if not line.startswith(" ")]


def _synset(fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    pointers = [
        (fields[at], (fields[at + 2].replace("s", "a"), fields[at + 1]), fields[at + 3])
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    ]
    return Synset(int(fields[1]), [word.lower().partition("(")[0] for word in fields[4:end:2]], pointers)


def build_lexicon(wordnet_folder: Path, word_lists: list[Path]) -> dict[str, object]:
    wordnet = WordNet(wordnet_folder)
    spelled = {word for path in word_lists for word in path.read_text("utf-8").split()}
    words = {word for word in spelled if word.isalpha() and word.islower() and (len(word) > 1 or word == "a")}
    lemmas = {word: wordnet.lemma(word) for word in sorted(words)}

    def table(related: dict[str, set[str]]) -> dict[str, str]:
        return {word: " ".join(sorted(related[word] & words - {word})) for word in sorted(words & related.keys())}

    return {
        "words": " ".join(word for word, lemma in lemmas.items() if word == lemma),
        "forms": {word: lemma for word, lemma in lemmas.items() if word != lemma},
        "antonyms": table(wordnet.antonyms()),
        "parties": table(wordnet.parties()),
    }


if __name__ == "__main__":
    lexicon = build_lexicon(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
    LEXICON_FILE.write_bytes(gzip.compress(json.dumps(lexicon, separators=(",", ":")).encode(), mtime=0))
