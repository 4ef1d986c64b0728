"""The stretches of a sentence that can go, leaving the rest grammatical and true."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textaccess.simplify.edits.adjuncts import adjunct_kind, may_end_before
from textaccess.simplify.edits.grammar import (
    has_condition,
    has_modal,
    has_negation,
    is_name,
    is_plain_fact,
    is_statement,
    main_verbs,
)
from textaccess.simplify.edits.mentions import is_indefinite
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.supplements import fronted, set_off
from textaccess.simplify.edits.tree import ASIDE, Clause, Word, Words

_LIMITING_ASIDE = re.compile(r"(?i)\b(?:if|unless|except|excluding|only|not|no|until|provided|must|maximum|minimum)\b")
_LINKING_ADVERBS = frozenset(
    """however moreover furthermore additionally also indeed thus therefore consequently nevertheless nonetheless
    meanwhile subsequently eventually finally interestingly notably similarly likewise later then ultimately""".split()
)
_FILLER_ADVERBS = _LINKING_ADVERBS | frozenset(
    """very really actually quite extremely highly particularly especially simply currently already successfully
    officially completely entirely greatly widely heavily quickly immediately directly closely strongly""".split()
)
_FILLER_ADJECTIVES = frozenset(
    """famous popular well-known notable prominent renowned important major various numerous beautiful large small
    huge vast massive extensive significant successful influential distinctive traditional entire particular""".split()
)


class Deletion(NamedTuple):
    rule: str
    places: frozenset[int]


def find_deletions(clause: Clause, splits: Sequence[Split], is_binding: bool) -> list[Deletion]:
    """In a rule or an instruction, only what has no number, duty or negation may go, and only if it is set off."""
    found = [("brackets", [word]) for word in clause.words[1:] if _is_spare_aside(clause, word)]
    found += [(split.rule, list(split.spare)) for split in splits if split.spare]
    if is_statement(clause.root):
        found += _supplements(clause)
        if not is_binding:
            found += [*_phrases(clause), *_modifiers(clause)]
    deletions: dict[frozenset[int], Deletion] = {}
    for rule, words in found:
        has_terms = has_negation(words) or has_modal(words) or any(map(str.isdigit, "".join(w.text for w in words)))
        if not has_condition(words) and not (is_binding and (has_terms or rule in ("verbs", "clauses", "semicolon"))):
            places = frozenset(word.at for word in words)
            deletions.setdefault(places, Deletion(rule, places))
    return list(deletions.values())


def _is_spare_aside(clause: Clause, word: Word) -> bool:
    """The "(a)" of a list is no aside."""
    is_label = re.fullmatch(r"\((?:[a-z]|[ivx]+|\d)\)", word.text)
    return word.tag == ASIDE and not word.glued and not is_label and not _LIMITING_ASIDE.search(word.text)


def _supplements(clause: Clause) -> Iterator[tuple[str, Words]]:
    """What commas set off can go even where no rule can make a sentence of it."""
    for head in clause.words:
        rule = {
            "relcl": "relative",
            "appos": "appositive",
            "acl": "participle",
            "advcl": "adverbial",
            "prep": "phrase",
            "advmod": "modifier",
        }.get(head.dep)
        if not rule or not head.head or not (found := set_off(clause, head)):
            continue
        first = found.words[0]
        if head.dep == "appos" and (
            head.child("conj", "cc")
            or head.head.dep in ("conj", "appos")
            or head.head.child("conj")
            or not (is_name(head.head) or head.child("det"))
        ):
            continue
        if (head.dep == "relcl" and first.lower == "that") or (
            head.dep == "advmod" and head.lower not in _LINKING_ADVERBS
        ):
            continue
        if head.dep in ("prep", "advcl") and (
            first.lower in ("according", "as", "to", "by", "from", "of")
            or (
                head.head.at < head.at
                and head.head.tag.startswith("VB")
                and not may_end_before(clause, first.at, "place")
            )
        ):
            continue
        if (
            head.dep == "prep"
            and not found.is_last
            and first.lower not in ("including", "such", "like", "along", "despite", "unlike")
        ):
            continue
        yield rule, found.with_marks


def _phrases(clause: Clause) -> Iterator[tuple[str, Words]]:
    verbs = main_verbs(clause)
    is_plain = is_plain_fact(clause.words)
    for head in clause.root.all("prep", "advcl", "advmod", "npadvmod"):
        if words := fronted(clause, head):
            kind = adjunct_kind(head, words)
            is_link = head.lower in _LINKING_ADVERBS or " ".join(w.lower for w in words) in (
                "in addition",
                "for example",
                "for instance",
                "in fact",
                "as a result",
            )
            if (
                is_link
                or kind in ("cause", "contrast")
                or (
                    kind in ("time", "place", "purpose")
                    and is_plain_fact(clause.words[len(words) :])
                    and clause.root.tag != "VBZ"
                )
            ):
                yield "phrase", clause.words[: len(words) + 1]
    if not is_plain:
        return
    for verb in verbs:
        for head in verb.all("prep", "advcl"):
            words = clause.phrase(head)
            if (
                not words
                or head.at < verb.at
                or not may_end_before(clause, words[0].at, adjunct_kind(head, words) or "place")
            ):
                continue
            after = words[-1].at + 1
            if after < len(clause) and not clause.breaks_at(after) and clause.words[after].head not in verbs:
                continue
            kind = adjunct_kind(head, words)
            if (kind and kind != "source") or (head.dep == "advcl" and words[0].lower == "to" and verb.child("dobj")):
                yield "phrase", words


def _modifiers(clause: Clause) -> Iterator[tuple[str, Words]]:
    if has_negation(clause.words):
        return
    for word in clause.words[1:-1]:
        before, after = clause.words[word.at - 1], clause.words[word.at + 1]
        if word.children or word.glued or after.glued or not word.text.islower() or after.is_mark or before.is_mark:
            continue
        if (before.lower in ("a", "an") and (before.lower == "an") != (after.lower[0] in "aeiou")) or (
            before.lower in ("a", "an") and after.lower[0] in "uh8eo1"
        ):
            continue
        if (
            word.dep == "advmod"
            and word.lower in _FILLER_ADVERBS
            and before.lower not in ("but", "and", "the", "more", "most")
        ) or (
            word.dep == "amod"
            and word.lower in _FILLER_ADJECTIVES
            and word.head
            and is_indefinite(word.head)
            and word.head.lemma not in ("number", "amount", "part", "role")
        ):
            yield "modifier", [word]
