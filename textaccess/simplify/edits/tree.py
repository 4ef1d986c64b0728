"""A dependency tree that can be cut and put together again, so that rules recurse without a second parse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

DASHES = frozenset(("—", "–", "--", "-"))
BREAKS = DASHES | {",", ";", ":"}
QUOTES = frozenset("\"“”'‘’")
ASIDE = "aside"  # the tag and the relation of a whole bracket, which is one word here

_new_keys = count(-2, -2)  # even, so that no two look like neighbours in the source


@dataclass(slots=True, eq=False)
class Word:
    text: str
    tag: str = ""
    dep: str = ""
    lemma: str = ""
    key: int = 0  # its place in the source; negative for a word that a rule wrote
    head_key: int | None = None
    gap: str = " "  # the white space before it in the source
    glued: bool = False  # no cut may fall before it
    tucks: bool = False  # a closing quotation mark that takes commas and stops inside
    entity: str = ""
    lower: str = ""
    at: int = 0  # its place in its clause
    head: "Word | None" = field(default=None, repr=False)
    children: "list[Word]" = field(default_factory=list, repr=False)

    def copy(self) -> "Word":
        return Word(
            self.text, self.tag, self.dep, self.lemma, self.key, self.head_key,
            self.gap, self.glued, self.tucks, self.entity, self.lower,
        )  # fmt: skip

    def under_root(self, dep: str) -> "Word":
        """A copy that will hang from the root of the clause that it is put in."""
        word = self.copy()
        word.dep, word.head_key = dep, None
        return word

    def respelled(self, text: str, tag: str) -> "Word":
        word = self.copy()
        word.text, word.lower, word.tag = text, text.lower(), tag
        return word

    def child(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def all(self, *deps: str) -> "list[Word]":
        return [child for child in self.children if child.dep in deps]

    def subtree(self) -> "list[Word]":
        found = [self]
        for word in found:
            found += word.children
        return found

    def ancestors(self) -> "Iterator[Word]":
        word = self.head
        while word:
            yield word
            word = word.head

    @property
    def is_mark(self) -> bool:
        return self.text in BREAKS or (self.text in QUOTES and self.tag != "POS")

    @property
    def is_break(self) -> bool:
        return self.text in BREAKS and not self.glued


Words = list[Word]


def new(text: str, tag: str = "X", dep: str = "", lemma: str = "") -> Word:
    return Word(text, tag, dep, lemma or text.lower(), next(_new_keys), lower=text.lower())


def trimmed(words: Sequence[Word]) -> Words:
    """Without commas and their kin at either end."""
    start, end = 0, len(words)
    while start < end and words[start].text in BREAKS:
        start += 1
    while start < end and words[end - 1].text in BREAKS:
        end -= 1
    return list(words[start:end])


class Clause:
    """Copies of some words, as a tree. A word whose head is not among them hangs from the root."""

    def __init__(self, root: Word, *parts: Word | str | Sequence[Word]) -> None:
        given: Words = []
        for part in parts:
            given += map(new, part.split()) if isinstance(part, str) else [part] if isinstance(part, Word) else part
        self.words = [word.copy() for word in trimmed(given)]
        by_key: dict[int | None, Word] = {word.key: word for word in self.words}
        self.root = by_key[root.key]
        self.root.dep, self.root.head_key = "ROOT", None
        for at, word in enumerate(self.words):
            word.at = at
            if word is not self.root:
                word.head = by_key.get(word.head_key, self.root)
                word.head_key = word.head.key
                word.head.children.append(word)

    def __len__(self) -> int:
        return len(self.words)

    def lower(self, at: int) -> str:
        return self.words[at].lower if 0 <= at < len(self.words) else ""

    def tag(self, at: int) -> str:
        return self.words[at].tag if 0 <= at < len(self.words) else ""

    def breaks_at(self, at: int) -> bool:
        return 0 <= at < len(self.words) and self.words[at].is_break

    def can_cut(self, at: int) -> bool:
        return at <= 0 or at >= len(self.words) or not self.words[at].glued

    def phrase(self, head: Word) -> Words:
        """The words under `head`. Empty if others come between them, or if they cannot be cut out."""
        places = {word.at for word in head.subtree() if not word.is_mark} or {head.at}
        start, end = min(places), max(places) + 1
        if any(word.at not in places and not word.is_mark and word.tag != ASIDE for word in self.words[start:end]):
            return []
        if not self.can_cut(start) and self.lower(start - 1) in QUOTES:
            start -= 1
        while (not self.can_cut(end) and self.lower(end) in QUOTES) or self.tag(end) == ASIDE:
            end += 1
        return self.words[start:end] if self.can_cut(start) and self.can_cut(end) else []

    def top(self, words: Sequence[Word]) -> Word | None:
        """The one word of a stretch from which all the others hang."""
        inside = range(words[0].at, words[-1].at + 1) if words else ()
        tops = [
            word
            for word in words
            if not (word.head and word.head.at in inside) and not word.is_mark and word.tag != ASIDE
        ]
        # The parser often hangs a linking adverb from the clause on its other side.
        tops = [word for word in tops if word.dep != "advmod"] or tops
        return tops[0] if len(tops) == 1 else None

    def without(self, words: Sequence[Word]) -> "Clause":
        gone = {word.at for word in words}
        return Clause(self.root, [word for word in self.words if word.at not in gone])
