"""From trees back to text, with the source's own spacing wherever two words stay neighbours."""

from collections.abc import Sequence
from itertools import pairwise

from textaccess.simplify.edits.reading import Parsed
from textaccess.simplify.edits.tree import BREAKS, Word, Words, trimmed

_NO_SPACE_BEFORE = frozenset((",", ";", ":", "'s", "’s"))
_OPENING_QUOTES = "\"“'‘"


def write(parsed: Parsed, sentences: Sequence[Sequence[Word]]) -> str | None:
    """None if the source ends in a mark, such as a question mark, that would no longer follow its words."""
    tidy = [_tidied(words) for words in sentences]
    ends_alike = tidy[-1][-1].key == parsed.clause.words[-1].key
    if not ends_alike and not set(parsed.ending).isdisjoint("?:;"):
        return None
    texts: list[str] = []
    for words in tidy:
        text = _joined(words)
        if words[0].key == 0 and not texts:
            text = parsed.opening + text[len(words[0].text) :]
        elif texts or not parsed.opening.islower():
            text = _capitalised(text, words[0])
        ending = "."
        if words is tidy[-1] and (ends_alike or parsed.ending or not parsed.source.endswith(".")):
            ending = parsed.ending
        texts.append(text if ending == "." and text.endswith(".") else _with_mark(text, words[-1], ending))
    return " ".join(texts)


def _tidied(words: Sequence[Word]) -> Words:
    """Of two marks that a cut has brought together, the second stays."""
    words = trimmed(words)
    return [
        word
        for word, after in zip(words, [*words[1:], None], strict=True)
        if not (after and word.text in BREAKS and after.text in BREAKS and after.key != word.key + 1)
    ]


def _joined(words: Words) -> str:
    text = words[0].text
    for before, word in pairwise(words):
        if word.text == "," and before.tucks:
            text = _with_mark(text, before, ",")
        elif word.key == before.key + 1:
            text += word.gap + word.text
        else:
            is_tight = word.text in _NO_SPACE_BEFORE or (not word.gap and (word.text in BREAKS or word.glued))
            text += ("" if is_tight else " ") + word.text
    return text


def _with_mark(text: str, last: Word, mark: str) -> str:
    return text[:-1] + mark[0] + text[-1] + mark[1:] if last.tucks and mark[:1] in (",", ".") else text + mark


def _capitalised(text: str, first: Word) -> str:
    """ "iPhone", "pH" and "setup.py" keep their case."""
    at = int(text[0] in _OPENING_QUOTES)
    if not at and not (first.text.islower() and first.text.replace("-", "").isalnum()):
        return text
    return text[:at] + text[at : at + 1].upper() + text[at + 1 :]
