"""Examples, and objects joined by "and"."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    conjuncts,
    has_condition,
    has_negation,
    is_finite,
    is_noun,
    is_past,
    is_past_at,
    is_plain_fact,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import is_plural, noun_again, pronoun, subject_again
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.described import is_about_one_thing
from textaccess.simplify.edits.splits.split import Split, moved
from textaccess.simplify.edits.supplements import set_off, tail_from, word_before
from textaccess.simplify.edits.tree import Clause, Word, Words, new, trimmed

_SEVERAL = frozenset("many several various numerous other some multiple variety number range".split())
# What these say of a list is not true of its parts.
COLLECTIVE = frozenset(
    """combine mix connect link join unite merge compare separate divide split distinguish balance blend form compose
    consist make equal mean refer define name call know derive stand translate range vary alternate share require need
    between among both respectively together either ratio combination mixture""".split()
)
MAX_STEM_WORDS = 4
_ADDERS = (("as", "well", "as"), ("along", "with"), ("in", "addition", "to"))


def examples(clause: Clause) -> Iterator[Split]:
    if not is_statement(clause.root):
        return
    for link in clause.words:
        is_such_as = link.lower == "as" and clause.lower(link.at - 1) == "such"
        if not (is_such_as or link.lower == "including") or not link.child("pobj") or not link.head:
            continue
        start, found = link.at - is_such_as, set_off(clause, link)
        words = found.words if found else tail_from(clause, start)
        rest = clause.words[:start]
        if not words or words[0].at != start or has_condition(clause.words) or has_negation(rest):
            continue
        if words[-1] is not clause.words[-1] and link.head is not subject(clause.root):
            continue
        # Without a comma, "drugs such as aspirin" may limit "drugs". "many drugs such as aspirin" does not.
        is_open = (
            any(word.lower in _SEVERAL for word in rest[-6:])
            or not is_such_as
            or is_past(clause.root)
            or is_about_one_thing(clause)
        )
        if not found and not (is_open and is_plain_fact(rest)):
            continue
        plural = link.head.tag in ("NNS", "NNPS") or word_before(clause, start).tag in ("NNS", "NNPS")
        noun = subject(clause.root)
        plural |= bool(link.head is clause.root and clause.root.child("auxpass") and noun and noun.tag == "NNS")
        past, listed = is_past_at(clause, start), words[1 + is_such_as :]
        if listed[0].tag in ("IN", "CC", ",") or (is_such_as and not plural):
            continue
        verb = new("included" if past else "include" if plural else "includes", "VBD" if past else "VBP")
        gone = found.with_marks if found else words
        again = pronoun("these" if plural else "this")
        if words[-1] is not clause.words[-1]:
            again = noun_again(clause, link.head) if link.head.tag == "NNS" else []
        if again:
            yield Split("examples", clause.without(gone), Clause(verb, again, verb, moved(listed)), gone)


def objects(clause: Clause) -> Iterator[Split]:
    """ "It has a port and two parks." gives "It has a port. It also has two parks." """
    verb = main_verbs(clause)[-1]
    noun = subject(verb) or subject(clause.root)
    if not noun or not is_finite(verb) or tensed(verb).glued or verb.child("dative", "oprd", "ccomp", "xcomp"):
        return
    if not is_plain_fact(clause.words[: verb.at + 1], may_rank=True) or has_negation(clause.words):
        return
    again = [noun] if noun.lower == "there" else subject_again(clause, noun)
    if not again or has_condition(clause.words) or (verb.lemma == "be" and is_plural(noun) and noun.dep != "expl"):
        return
    for first in _complements(verb):
        start = min(word.at for word in first.subtree())
        stem = clause.words[verb.at + 1 : start]
        if size(stem) > MAX_STEM_WORDS or any(word.is_mark or word.tag[0] in "VC" for word in stem):
            continue
        if cut := _added(clause, verb, first) or _halved(clause, verb, first):
            kept, rest = cut
            if rest[0].tag == "RB" or (verb.lemma == "be" and not stem and rest[0].tag != "DT"):
                continue
            group = [word for word in clause.words[tensed(verb).at : verb.at + 1] if word.lower != "also"]
            group.insert(int(group[0] is not verb or verb.lemma == "be"), new("also", "RB"))
            second = Clause(verb, again, group, moved(stem), moved(rest))
            is_spare = kept == clause.words[: len(kept)] and verb.lemma not in ("be", "comprise")
            yield Split(
                "objects", Clause(clause.root, kept), second, clause.words[len(kept) :] if is_spare else (), True
            )


def _complements(verb: Word) -> Words:
    """What may be the first item of a list: an object, a phrase of the verb or its object, or that phrase's noun."""
    objects = verb.all("dobj", "attr")
    links = [link for head in (verb, *objects, *verb.all("acomp")) for link in head.all("prep", "agent")]
    links = [
        link
        for link in links
        if link.at > verb.at and (link.lower not in ("of", "with") or link.head is verb) and link.tag == "IN"
    ]
    return [
        *objects,
        *(link.child("pobj") or link for link in links if not link.child("conj")),
        *(link for link in links if link.child("conj")),
    ]


def _added(clause: Clause, verb: Word, first: Word) -> tuple[Words, Words] | None:
    """Cut at ", as well as" and its kin."""
    for word in clause.words[first.at + 1 :]:
        for adder in _ADDERS:
            if word.is_break and tuple(each.lower for each in clause.words[word.at + 1 :][: len(adder)]) == adder:
                rest = clause.words[word.at + 1 + len(adder) :]
                has_verb = any(
                    each.tag.startswith("VB") and each.dep != "amod" for each in clause.words[first.at : word.at]
                )
                is_like = (
                    bool(rest)
                    and rest[0].tag not in ("VBG", "VBN", "IN", "TO", "RB")
                    and (adder[0] == "as" or first.dep == "dobj")
                )
                return (clause.words[: word.at], rest) if is_like and not has_verb and size(rest) > 2 else None
    return None


def _halved(clause: Clause, verb: Word, first: Word) -> tuple[Words, Words] | None:
    items = [first, *conjuncts(first)]
    joints = [joint for item in items for joint in item.all("cc")]
    if len(items) < 2 or len(joints) != 1 or joints[0].lower != "and" or not items[-2].at < joints[0].at < items[-1].at:
        return None
    if any(
        word.lemma in COLLECTIVE for word in (verb, *clause.words[verb.at :]) if word is verb or word.tag[:2] != "VB"
    ):
        return None
    if any(first.at < word.at < joints[0].at for word in verb.all("prep", "agent") if word not in items):
        return None
    starts = [min(word.at for word in item.subtree() if not word.is_mark) for item in items]
    last = clause.phrase(items[-1])
    if (
        not last
        or free_verbs(clause.words[verb.at + 1 :])
        or not tail_from(clause, joints[0].at + 1)
        or any(item.lower.endswith("ing") or (not is_noun(item) and item.tag != "IN") for item in items)
    ):
        return None
    if len(items) == 2:
        # "red wine and cheese from France" may share its words.
        is_apart = items[1].child("det", "poss", "nummod") or items[1].tag == "IN" or clause.breaks_at(joints[0].at - 1)
        kept = trimmed(clause.words[: joints[0].at])
        is_apart = is_apart and not any(word.is_break for word in kept[first.at :])
        return (
            (kept, clause.words[joints[0].at + 1 :])
            if is_apart and size(last) > 2 and size(kept[verb.at :]) > 2
            else None
        )
    half = len(items) // 2
    if any(clause.lower(start - 1) != "," or not clause.can_cut(start - 1) for start in starts[1 : half + 1]):
        return None
    kept, rest = clause.words[: starts[half] - 1], clause.words[starts[half] :]
    if half > 1:
        kept = [*kept[: starts[half - 1] - 1], new("and", "CC"), *kept[starts[half - 1] :]]
    if len(items) - half == 2:
        rest = [word for word in rest if not (word.text == "," and word.at + 1 == joints[0].at)]
    return kept, rest
