"""Phrases that can be lifted out: those that commas or dashes set off, and those at either end of a clause."""

from itertools import pairwise
from typing import NamedTuple

from textaccess.simplify.edits.grammar import FINITE, conjuncts, is_finite, main_verbs, subject, tensed
from textaccess.simplify.edits.tree import ASIDE, DASHES, QUOTES, Clause, Word, Words

# A word in one of these roles can follow a phrase that it does not belong to, and still go with it.
_LOOSE = frozenset(("prep", "agent", "advmod", "npadvmod", "advcl", "acl", "relcl", "appos", "punct", "dep", ASIDE))


class Supplement(NamedTuple):
    words: Words
    with_marks: Words  # what leaves the clause
    is_last: bool


def set_off(clause: Clause, head: Word) -> Supplement | None:
    """The phrase under `head`, if it is set off and what follows it carries on the clause."""
    words = clause.phrase(head)
    if not words or not clause.breaks_at(words[0].at - 1) or clause.lower(words[0].at - 1) in (";", ":"):
        return None
    start, end = words[0].at - 1, words[-1].at + 1
    if _may_hold_main_verb(clause, head):
        return None
    if clause.breaks_at(end) and (clause.lower(start) in DASHES) == (clause.lower(end) in DASHES):
        after = clause.words[end + 1]
        if _opens_predicate(clause, after):
            # In "Paris, France, which is large, lies ...", the last comma still has work to do.
            keeps_comma = _commas_in_subject(clause, start) % 2
            return Supplement(words, clause.words[start : end + (not keeps_comma)], False)
        if after.dep in ("prep", "agent") and after.head in main_verbs(clause) and after.tag != "VBG":
            return Supplement(words, clause.words[start : end + 1], False)
        if clause.lower(end) == ";" or _opens_main_clause(clause, after):
            return Supplement(words, clause.words[start:end], False)
    tail = tail_from(clause, start + 1) if start > clause.root.at else []
    # In "by Ann, a poet, in 1990", the year is not part of what Ann is.
    resumes = (
        head.dep != "prep"
        and not is_finite(head)
        and any(
            word.is_break and after.tag in ("IN", "WRB") and after.lower not in ("with", "like")
            for word, after in pairwise(tail)
        )
    )
    return Supplement(tail, clause.words[start:], True) if tail and not resumes else None


def tail_from(clause: Clause, start: int) -> Words:
    """The words from a place to the end, if past their first phrase they hold nothing that the rest needs."""
    words = clause.words[start:]
    tops = [word for word in words if not word.is_mark and (word.head is None or word.head.at < start)]
    if not tops or not clause.can_cut(start) or any(word.text == ";" for word in words):
        return []
    is_loose = all(word.dep in _LOOSE and not (word.dep == "advcl" and subject(word)) for word in tops[1:])
    return words if is_loose and tops[0].dep != "ROOT" else []


def fronted(clause: Clause, head: Word) -> Words:
    """The phrase under `head`, if it opens the clause and the subject comes next."""
    words, noun = clause.phrase(head), subject(clause.root)
    if not words or not noun or words[0].at:
        return []
    start = min(word.at for word in noun.subtree() if not word.is_mark)
    return words if all(word.is_mark for word in clause.words[len(words) : start]) and start >= len(words) else []


def word_before(clause: Clause, at: int) -> Word:
    """The last real word before a place."""
    earlier = (word for word in reversed(clause.words[:at]) if not word.is_mark and word.tag != ASIDE)
    return next(earlier, clause.words[0])


def _commas_in_subject(clause: Clause, end: int) -> int:
    noun = subject(clause.root)
    words = clause.phrase(noun) if noun and not noun.child("conj") else []
    return sum(word.at < end and word.is_break for word in words)


def _may_hold_main_verb(clause: Clause, head: Word) -> bool:
    """In "She saw Rome, which is old, and went home", the parser may give "went" to the wrong clause."""
    for verb in conjuncts(head) if head.tag.startswith("VB") and head.at > clause.root.at else ():
        start = min(word.at for word in verb.subtree() if not word.is_mark)
        if is_finite(verb) and (not is_finite(head) or subject(verb) or clause.lower(start - 2) == ","):
            return True
    return False


def _opens_predicate(clause: Clause, word: Word) -> bool:
    while word.tag == "RB" and word.at + 1 < len(clause):
        word = clause.words[word.at + 1]
    return word.tag in FINITE and any(word is tensed(verb) and subject(verb) for verb in main_verbs(clause))


def _opens_main_clause(clause: Clause, word: Word) -> bool:
    if word.dep == "cc":
        verbs = main_verbs(clause)
        return word.head in verbs and verbs[-1].at > word.at
    noun = subject(clause.root)
    words = clause.phrase(noun) if noun else []
    return bool(words) and words[0] is word and word.text not in QUOTES
