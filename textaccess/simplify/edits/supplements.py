"""Phrases that commas or dashes set off, and that a sentence can do without."""

from typing import NamedTuple

from textaccess.simplify.edits.grammar import FINITE, conjuncts, is_finite, main_verbs, subject, tensed
from textaccess.simplify.edits.tree import ASIDE, DASHES, QUOTES, Clause, Word, Words


class Supplement(NamedTuple):
    words: Words
    with_marks: Words  # what leaves the clause
    is_last: bool


def set_off(clause: Clause, head: Word) -> Supplement | None:
    """The phrase under `head`, if it is set off and what follows it carries on the clause."""
    words = clause.phrase(head)
    if not words or not clause.breaks_at(words[0].at - 1) or clause.lower(words[0].at - 1) in ";:":
        return None
    start, end = words[0].at - 1, words[-1].at + 1
    if _may_hold_main_verb(clause, head):
        return None
    if end == len(clause):
        return Supplement(words, clause.words[start:], True)
    if not clause.breaks_at(end) or (clause.lower(start) in DASHES) != (clause.lower(end) in DASHES):
        return None
    after = clause.words[end + 1]
    if _opens_predicate(clause, after) or (after.dep == "prep" and after.head in main_verbs(clause)):
        # After "Paris, France, which is large, lies", the last comma still has work to do.
        keeps_comma = after.dep != "prep" and sum(word.text == "," for word in _subject_before(clause, start)) % 2
        return Supplement(words, clause.words[start : end + (not keeps_comma)], False)
    if clause.lower(end) == ";" or _opens_main_clause(clause, after):
        return Supplement(words, clause.words[start:end], False)
    return None


def fronted(clause: Clause, head: Word) -> Words:
    """The phrase under `head`, if it opens the clause and a comma parts it from the subject."""
    words, noun = clause.phrase(head), subject(clause.root)
    if not words or not noun or words[0].at or clause.lower(len(words)) != ",":
        return []
    return words if min(word.at for word in noun.subtree() if not word.is_mark) <= len(words) + 2 < noun.at + 3 else []


def word_before(clause: Clause, at: int) -> Word:
    """The last real word before a place."""
    earlier = (word for word in reversed(clause.words[:at]) if not word.is_mark and word.tag != ASIDE)
    return next(earlier, clause.words[0])


def _subject_before(clause: Clause, end: int) -> Words:
    noun = subject(clause.root)
    return [word for word in clause.phrase(noun) if word.at < end and word.is_break] if noun else []


def _may_hold_main_verb(clause: Clause, head: Word) -> bool:
    """In "She saw Rome, which is old, and went home", the parser may give "went" to the wrong clause."""
    for verb in conjuncts(head) if head.tag.startswith("VB") else ():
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
        return word.head in main_verbs(clause)
    noun = subject(clause.root)
    words = clause.phrase(noun) if noun else []
    return bool(words) and words[0] is word and word.text not in QUOTES
