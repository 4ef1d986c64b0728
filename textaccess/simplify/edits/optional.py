"""Phrases and modifiers that a plain statement of fact stays true without."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import adjunct_kind, may_end_before
from textaccess.simplify.edits.grammar import (
    has_negation,
    is_name,
    is_noun,
    is_past,
    is_plain_fact,
    is_time,
    main_verbs,
    subject,
)
from textaccess.simplify.edits.mentions import is_indefinite
from textaccess.simplify.edits.supplements import fronted
from textaccess.simplify.edits.tree import Clause, Word, Words

LINKING_ADVERBS = frozenset(
    """however moreover furthermore additionally also indeed thus therefore consequently nevertheless nonetheless
    meanwhile subsequently eventually finally interestingly notably similarly likewise later then ultimately""".split()
)
_LINKING_PHRASES = ("in addition", "for example", "for instance", "in fact", "as a result", "in particular")
_FILLER_ADVERBS = LINKING_ADVERBS | frozenset(
    """very really actually quite extremely highly simply already successfully officially completely entirely greatly
    widely heavily quickly immediately closely strongly""".split()
)
_FILLER_ADJECTIVES = frozenset(
    """famous popular well-known notable renowned beautiful huge vast massive extensive successful
    influential distinctive traditional""".split()
)
# The "with", "for" or "from" after these is part of what they say.
PREPOSITIONAL = frozenset(
    """associate blame borrow change charge combine compare confuse connect derive distinguish equip exchange fill
    link mistake mix prevent protect provide range receive remove replace separate share stop substitute supply swap
    trade transfer""".split()
)
# These say little on their own.
RELATIONAL = frozenset(
    """name term word part role place member number type kind form way change increase decrease rise fall interest
    difference relationship result point position degree level success problem""".split()
)


def opening_phrases(clause: Clause) -> Iterator[Words]:
    for head in clause.root.all("prep", "advcl", "advmod", "npadvmod"):
        if not (words := fronted(clause, head)):
            continue
        kind, end = adjunct_kind(head, words), len(words) + clause.breaks_at(len(words))
        is_link = head.lower in LINKING_ADVERBS or " ".join(word.lower for word in words) in _LINKING_PHRASES
        is_setting = kind in ("time", "place", "purpose", "means") and is_past(clause.root)
        # The phrase may name whom "he" or "it" stands for.
        noun = subject(clause.root)
        has_antecedent = noun and noun.tag == "PRP" and any(word.dep in ("poss", "nsubj") for word in words)
        is_optional = is_link or kind in ("cause", "contrast") or (is_setting and is_plain_fact(clause.words[end:]))
        if is_optional and not has_antecedent:
            yield clause.words[:end]


def optional_phrases(clause: Clause) -> Iterator[Words]:
    verbs = main_verbs(clause)
    for head in clause.words[clause.root.at + 1 :]:
        words = clause.phrase(head) if head.dep in ("prep", "advcl", "agent") and not subject(head) else []
        if not words or not head.head or not is_plain_fact(clause.words[: words[0].at]):
            continue
        # "wanted to live in Rome" is not "wanted to live".
        if any(
            each.tag.startswith("VB") and each.dep not in ("ROOT", "conj", "acl", "relcl") for each in head.ancestors()
        ):
            continue
        after = clause.words[words[-1].at + 1] if words[-1] is not clause.words[-1] else None
        if after and not _resumes_clause(clause, after, verbs):
            continue
        kind = adjunct_kind(head, words)
        is_optional = _is_adjunct(clause, head, kind) if head.head.tag.startswith("VB") else _is_detail(head, kind)
        if is_optional and head.head.at < head.at and may_end_before(clause, words[0].at, kind or "place"):
            yield words


def _resumes_clause(clause: Clause, word: Word, verbs: Words) -> bool:
    if verbs[-1].at < word.at and "cc" in (word.dep, clause.words[min(word.at + 1, len(clause) - 1)].dep):
        return False
    if word.text == ",":
        word = clause.words[word.at + 1]
        return word.dep == "cc" and word.head in verbs
    is_range_end = word.lower in ("to", "until", "through") and word.dep == "prep"
    return word.text == ";" or (word.head in verbs and word.dep in ("cc", "prep", "agent") and not is_range_end)


def _is_adjunct(clause: Clause, head: Word, kind: str | None) -> bool:
    verb = head.head
    assert verb
    if kind == "source" or (verb.dep in ("acl", "relcl") and kind != "time"):
        return False
    if kind in ("cause", "contrast", "purpose", "means"):
        return bool(verb.child("dobj", "prep", "agent", "attr", "acomp"))
    item = head.child("pobj")
    # In the present, a time or a place tends to say when a rule holds.
    is_event = is_past(clause.root) or (verb.tag == "VBN" and not verb.child("auxpass"))
    if kind:
        return is_event or bool(item and (is_name(item) or item.tag == "CD" or item.text.istitle()))
    if head.lower in ("for", "with") and clause.tag(head.at - 1) == "NN" and not clause.words[head.at - 1].child("det"):
        return False  # "admiration for"
    is_loose = head.lower in ("with", "for", "from", "by", "at", "on", "under") and verb.lemma not in PREPOSITIONAL
    return (
        is_event
        and is_loose
        and verb.lemma not in ("be", "have")
        and bool(item and (is_name(item) or head.lower != "on"))
    )


def _is_detail(head: Word, kind: str | None) -> bool:
    """ "a town in Kent" is a town. "the capital in exile" may not be the capital."""
    noun, item = head.head, head.child("pobj")
    if not noun or not item or not is_noun(noun) or noun.lemma in RELATIONAL or is_time(noun):
        return False
    is_settled = is_name(noun) or is_indefinite(noun) or (noun.tag == "NNS" and not noun.child("det"))
    is_particular = (is_name(item) or kind == "time") and head.lower in (
        "in",
        "at",
        "near",
        "from",
        "on",
        "by",
        "during",
    )
    return is_settled and (is_particular or (head.lower == "with" and noun.dep == "attr"))


def modifiers(clause: Clause) -> Iterator[Word]:
    if has_negation(clause.words):
        return
    for before, word, after in zip(clause.words, clause.words[1:], clause.words[2:], strict=False):
        if word.children or word.glued or after.glued or not word.text.islower() or after.is_mark or before.is_mark:
            continue
        if (
            after.lower in ("known", "called")
            or before.tag == "CC"
            or before.lower in ("the", "more", "most")
            or not _fits_article(before, after)
        ):
            continue
        is_epithet = word.dep == "amod" and word.lower in _FILLER_ADJECTIVES and word.head and is_indefinite(word.head)
        if (word.dep == "advmod" and word.lower in _FILLER_ADVERBS) or is_epithet:
            yield word


def _fits_article(article: Word, word: Word) -> bool:
    """Spelling does not tell "a union" from "an uncle", so those are left alone."""
    if article.lower not in ("a", "an"):
        return True
    return word.text[0].islower() and word.lower[0] not in "uheo" and (article.lower == "an") == (word.lower[0] in "ai")
