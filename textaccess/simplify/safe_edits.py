"""Keep only those of a candidate's edits that are known to be safe: synonyms, and splits between clauses.

This is all that a rule or an instruction may undergo, since a small model rewords those badly and a mistake
there does most harm. It also saves what it can from a rejected candidate.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from textaccess.simplify.articles import article_before
from textaccess.simplify.guard.equivalents import ALWAYS_PLAINER, as_lemmas, plain_pairs, written_pairs
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.spans import Span, replace_spans, without_overlaps
from textaccess.simplify.words import STOP_WORDS

MAX_PHRASE_WORDS = 4

_TOKEN = re.compile(r"\w+(?:['’@-]\w+)*|\S")
_ALWAYS_PLAINER = re.compile(rf"(?<![\w-])(?:{'|'.join(ALWAYS_PLAINER)})(?![\w-])", re.IGNORECASE | re.ASCII)
# These verbs take other complements than their synonyms do: "let it to cool".
_MANY_USES = frozenset("let make get take give go put say".split())
# The lexicon's synonyms of these have another sense, or another grammar: "a one object", "a syntax mistake".
_MISLEADING = frozenset("apply error instance mean means method single".split())
# The words at a split: what goes, and what may open the new sentence in its place.
_SPLITS = {", and": ("", "we", "you", "it", "they"), ";": ("",), ", but": ("but", "however ,"), ", which": ("this",)}
# Any of these before a split could reach past it.
_REACHING = re.compile(
    r"(?i)\b(?:if|unless|when|until|not|no|never|that|which|who|only|must|shall|should|may)\b|[,(\"“]"
)


def has_safe_split(sentence: str) -> bool:
    reach = _REACHING.search(sentence)
    return any(f"{words} " in sentence[: reach.start() + len(words) + 1 if reach else None] for words in _SPLITS)


def with_safe_edits(
    source: str, candidates: Sequence[str], protected: Sequence[Span], passes: Callable[[str], bool]
) -> str:
    edits = [edit for candidate in candidates for edit in _safe_edits(source, candidate)]
    edits += [
        _substitution(source, *match.span(), ALWAYS_PLAINER[match[0].lower()])
        for match in _ALWAYS_PLAINER.finditer(source)
    ]
    # The first of two edits that overlap wins, and an edit that the guard doubts spoils no other.
    chosen = [
        edit
        for edit in without_overlaps([*protected, *edits])
        if edit not in protected and passes(_edited(source, [edit]))
    ]
    text = _edited(source, chosen)
    return text if len(chosen) < 2 or passes(text) else source


def _edited(source: str, edits: Sequence[Span]) -> str:
    return replace_spans(source, edits, lambda _, edit: edit.label)


def _safe_edits(source: str, candidate: str) -> Iterator[Span]:
    """Spans of the source, each labelled with the text that replaces it."""
    old, new = list(_TOKEN.finditer(source)), _TOKEN.findall(candidate)
    old_words, new_words = [token[0].lower() for token in old], [word.lower() for word in new]
    for change, start, end, new_start, new_end in SequenceMatcher(
        None, old_words, new_words, autojunk=False
    ).get_opcodes():
        if change != "replace":
            continue
        if split := _split(source, old[start : end + 1], new[new_start : new_end + 1]):
            yield split
        # A listed phrase may begin or end with a word that both sides have, as "with effect from" does.
        for first, last in _phrases(start, end, len(old)):
            formal = " ".join(old_words[first:last])
            plains = (" ".join(new_words[one:other]) for one, other in _phrases(new_start, new_end, len(new)))
            if plain := next((plain for plain in plains if _means_the_same(formal, plain)), None):
                yield _substitution(source, old[first].start(), old[last - 1].end(), plain)


def _phrases(start: int, end: int, size: int) -> list[tuple[int, int]]:
    """The stretches that overlap a change and reach at most a word past it, longest first."""
    starts = range(max(0, start - 1), end)
    found = [
        (first, last)
        for first in starts
        for last in range(max(first, start) + 1, min(end + 1, size, first + MAX_PHRASE_WORDS) + 1)
    ]
    return sorted(found, key=lambda phrase: phrase[0] - phrase[1])


def _means_the_same(formal: str, plain: str) -> bool:
    lemmas = as_lemmas(formal), as_lemmas(plain)
    is_listed = lemmas in plain_pairs()
    may_differ = formal in STOP_WORDS or plain in STOP_WORDS or lemmas[1] in _MANY_USES or lemmas[0] in _MISLEADING
    # A much longer word is no plainer, and is mostly another sense: "a permit" is not "a permission".
    may_differ |= len(plain) > len(formal) + 2
    is_synonym = not may_differ and load_lexicon().is_plainer_synonym(*lemmas)
    if not is_listed and not is_synonym:
        return False
    # One inflected word cannot take the place of another unless it is inflected alike.
    forms = [_inflection(phrase.split()[0]) for phrase in (formal, plain)]
    return forms[0] == forms[1] or (is_listed and (formal, plain) in written_pairs())


def _inflection(word: str) -> str:
    if load_lexicon().lemma(word) == word:
        return ""
    return next((ending for ending in ("ing", "ly", "est", "er", "s") if word.endswith(ending)), "past")


def _substitution(source: str, start: int, end: int, plain: str) -> Span:
    plain = plain.capitalize() if source[start].isupper() else plain
    if article := re.search(r"\b([Aa])n? $", source[:start]):
        return Span(article.start(), end, f"{article[1]}{article_before(plain)[1:]} {plain}")
    return Span(start, end, plain)


def _split(source: str, old: Sequence[re.Match[str]], new: Sequence[str]) -> Span | None:
    """Both sides end with the word that follows the change."""
    gone, opener = " ".join(token[0] for token in old[:-1]), " ".join(new[1:-1]).lower()
    if new[0] != "." or opener not in _SPLITS.get(gone, ()) or old[-1][0].lower() != new[-1].lower():
        return None
    if _REACHING.search(source, 0, old[0].start()) or (gone == ", which" and not new[-1].endswith("s")):
        return None
    return Span(old[0].start(), old[-1].end(), ". " + " ".join(new[1:]).replace(" ,", ","))
