"""The stretches of a sentence that can go, leaving the rest grammatical and true."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textaccess.simplify.edits.adjuncts import may_end_before
from textaccess.simplify.edits.grammar import has_condition, has_modal, has_negation, is_name, is_statement
from textaccess.simplify.edits.optional import LINKING_ADVERBS, modifiers, opening_phrases, optional_phrases
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.supplements import Supplement, set_off
from textaccess.simplify.edits.tree import ASIDE, Clause, Word, Words

_LIMITING_ASIDE = re.compile(r"(?i)\b(?:if|unless|except|excluding|only|not|no|until|provided|must|maximum|minimum)\b")
_LIST_LABEL = re.compile(r"\((?:[a-z]|[ivx]+|\d)\)")
_SUPPLEMENT_RULES = {
    "relcl": "relative",
    "appos": "appositive",
    "acl": "participle",
    "advcl": "adverbial",
    "prep": "phrase",
    "advmod": "modifier",
}
_PASSING_REMARKS = frozenset("including such like along despite unlike".split())
# In a rule or an instruction, each of these is a duty or a step of its own.
_STEPS = ("verbs", "clauses", "semicolon", "phrase", "adverbial", "examples")


class Deletion(NamedTuple):
    rule: str
    places: frozenset[int]


def find_deletions(clause: Clause, splits: Sequence[Split], is_binding: bool) -> list[Deletion]:
    """A condition never goes. From a rule or an instruction, only a remark without a number, duty or negation does."""
    found = [("brackets", [word]) for word in clause.words[1:] if _is_spare_aside(word)]
    found += [(split.rule, list(split.spare)) for split in splits if split.spare]
    if is_statement(clause.root):
        found += _supplements(clause)
        found += [("phrase", words) for words in (*opening_phrases(clause), *optional_phrases(clause))]
        found += [("modifier", [word]) for word in modifiers(clause) if not is_binding]
    deletions: dict[frozenset[int], Deletion] = {}
    for rule, words in found:
        if not has_condition(words) and not (is_binding and (rule in _STEPS or _has_terms(words))):
            places = frozenset(word.at for word in words)
            deletions.setdefault(places, Deletion(rule, places))
    return list(deletions.values())


def _has_terms(words: Words) -> bool:
    return has_negation(words) or has_modal(words) or any(letter.isdigit() for word in words for letter in word.text)


def _is_spare_aside(word: Word) -> bool:
    is_needed = _LIST_LABEL.fullmatch(word.text) or _LIMITING_ASIDE.search(word.text)
    return word.tag == ASIDE and not word.glued and not is_needed


def _supplements(clause: Clause) -> Iterator[tuple[str, Words]]:
    """What commas set off can go even where no rule can make a sentence of it."""
    for head in clause.words:
        found = set_off(clause, head) if head.dep in _SUPPLEMENT_RULES else None
        if found and head.head and _is_remark(clause, head, head.head, found):
            yield _SUPPLEMENT_RULES[head.dep], found.with_marks


def _is_remark(clause: Clause, head: Word, host: Word, found: Supplement) -> bool:
    first = found.words[0]
    if head.dep == "appos":
        may_be_list = head.child("conj", "cc") or host.dep in ("conj", "appos") or host.child("conj")
        return not may_be_list and len(host.all("appos")) == 1 and (is_name(host) or bool(head.child("det")))
    if head.dep == "advmod":
        return head.lower in LINKING_ADVERBS
    if head.dep in ("prep", "advcl"):
        if first.lower in ("according", "as", "to", "by", "from", "of", "until", "except", "not", "only"):
            return False
        if host.at < head.at and host.tag.startswith("VB") and not may_end_before(clause, first.at, "place"):
            return False
        return head.dep == "advcl" or found.is_last or first.lower in _PASSING_REMARKS
    return first.lower != "that"
