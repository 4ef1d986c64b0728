"""Read WordNet's database files, for the relations between words that the guard asks about."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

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
RELATED_SENSES = 4

Key = tuple[str, str]  # part of speech, and a synset's offset or a word


@dataclass
class Synset:
    file: int
    words: list[str]
    pointers: list[tuple[str, Key, str]]
    definition: list[str]

    def targets(self, *symbols: str) -> list[Key]:
        return [target for symbol, target, _ in self.pointers if symbol in symbols]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[Key, Synset] = {}
        self.senses: dict[Key, list[Key]] = {}
        self.tagged_senses: dict[Key, int] = {}
        self.irregular = {"is": "be"}  # the nouns' list, which is read first, has it as a word of its own
        self.lemma = cache(self._lemma)
        for part, name in PARTS.items():
            for line in _lines(folder / f"data.{name}"):
                self.synsets[part, line.split()[0]] = _synset(line)
            for fields in map(str.split, _lines(folder / f"index.{name}")):
                count = int(fields[2])
                self.senses[part, fields[0]] = [(part, offset) for offset in fields[-count:]]
                self.tagged_senses[part, fields[0]] = int(fields[-count - 1])
            for form, lemma, *_ in map(str.split, _lines(folder / f"{name}.exc")):
                self.irregular.setdefault(form, lemma)

    def _lemma(self, word: str) -> str:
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

    def synonyms(self) -> dict[str, set[str]]:
        """Words that share a main sense. A word with many senses must have it first, or it may mean another."""
        synonyms = defaultdict(set)
        for (part, word), senses in self.senses.items():
            is_main_part = all(
                self.tagged_senses.get((other, word), 0) <= self.tagged_senses[part, word] for other in PARTS
            )
            for sense in senses[: 2 if len(senses) < 4 else 1] if is_main_part else ():
                synonyms[word].update(self.common_words(sense))
        return synonyms

    def related(self) -> dict[str, set[str]]:
        related: defaultdict[str, set[str]] = defaultdict(set)
        for (_, word), senses in self.senses.items():
            for synset in (self.synsets[sense] for sense in senses[:RELATED_SENSES]):
                near = [self.synsets[target] for target in synset.targets("@", "&", "+", "\\", "^", "$")]
                spelled = [part for each in (synset, *near) for phrase in each.words for part in phrase.split("_")]
                related[word].update(map(self.lemma, spelled + synset.definition))
        return related

    def verbs(self) -> dict[str, str]:
        return {
            word: "mostly" if all(count > self.tagged_senses.get((other, word), -1) for other in "nar") else "also"
            for (part, word), count in self.tagged_senses.items()
            if part == "v" and self.lemma(word) == word
        }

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


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("latin-1").splitlines() if not line.startswith(" ")]


def _synset(line: str) -> Synset:
    entry, _, gloss = line.partition(" | ")
    fields = entry.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = [
        (fields[at], (fields[at + 2].replace("s", "a"), fields[at + 1]), fields[at + 3])
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    ]
    words = [word.lower().partition("(")[0] for word in fields[4:end:2]]
    return Synset(int(fields[1]), words, pointers, re.findall("[a-z]{3,}", gloss.partition('"')[0]))
