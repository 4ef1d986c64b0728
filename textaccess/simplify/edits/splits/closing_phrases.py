"""A phrase of time, place, cause, purpose or means after the verb."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import adjunct_kind, may_end_before
from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    FINITE,
    MIN_WORDS,
    has_condition,
    has_year,
    is_finite,
    is_name,
    is_noun,
    is_past,
    is_plain_fact,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import subject_again
from textaccess.simplify.edits.optional import RELATIONAL
from textaccess.simplify.edits.splits.split import Split, circumstance, moved, this_is
from textaccess.simplify.edits.supplements import tail_from
from textaccess.simplify.edits.tree import Clause, Word, Words

_FOCUS = {"especially": "true", "particularly": "true", "mainly": "", "mostly": "", "usually": "", "often": ""}
# What follows these has really happened, unlike what follows "plan to" or "try to".
_SUCCEEDING = frozenset("begin start continue manage proceed go come".split())
# The "to" after these gives a role, and not a purpose.
_CHOOSING = frozenset("choose select elect appoint use design intend hire invite ask send".split())
# The "through" after these gives a path, and not a means.
_MOVING = frozenset("pass push pull draw drive run send lead guide take put carry move".split())
_REPEATABLE = frozenset("in at on by for as from through during near under throughout across".split())
# With fewer words on either side, a split gains little.
_WEIGHTY_WORDS = 6


def closing_phrase(clause: Clause) -> Iterator[Split]:
    """ "It opened in Rome in 1990." gives "It opened in Rome. This was in 1990." """
    verb = main_verbs(clause)[-1]
    if not is_statement(clause.root) or has_condition(clause.words):
        return
    for head in clause.words[verb.at + 1 :]:
        own = clause.phrase(head) if head.dep in ("prep", "advcl", "agent") and not head.child("conj") else []
        if not own:
            continue
        kind = adjunct_kind(head, own)
        words = _own_date(clause, verb, head, own) if kind == "time" else tail_from(clause, own[0].at)
        if size(words) < 2 or not _may_leave(clause, verb, kind, words):
            continue
        before = clause.words[: words[0].at]
        inner = [word for word in before[verb.at + 1 :] if word.tag.startswith("VB") and word.dep != "amod"]
        if any(word.dep == "ccomp" or (word.dep == "xcomp" and verb.lemma not in _SUCCEEDING) for word in inner):
            continue
        is_own = head.head is verb and not inner
        second = _of_anything(clause, verb, head, kind, words, bool(inner))
        if second := second or (_of_the_verb(clause, verb, head, kind, words) if is_own else None):
            is_weighty = min(size(words), size(before)) >= _WEIGHTY_WORDS and words[-1] is clause.words[-1]
            is_good = is_weighty and is_own and kind in ("cause", "contrast", "time")
            yield Split("phrase", clause.without(words), second, is_last_resort=not is_good)


def _own_date(clause: Clause, verb: Word, head: Word, words: Words) -> Words:
    """A phrase of time may leave from between the verb and its other phrases too."""
    if words[-1] is clause.words[-1]:
        return words
    after = clause.words[words[-1].at + 1]
    is_between = head.head is verb and after.head is verb and after.dep in ("prep", "agent", "advcl")
    is_range = after.lower in ("to", "until", "through") and after.dep == "prep"
    return words if is_between and not is_range and not clause.breaks_at(words[0].at - 1) else []


def _may_leave(clause: Clause, verb: Word, kind: str | None, words: Words) -> bool:
    start = words[0].at
    # After a comma, the verb's object may be yet to come.
    may_hold_object = any(word.is_break for word in words) and not verb.child("dobj", "attr", "acomp", "auxpass")
    has_participle = any(word.tag == "VBG" and clause.breaks_at(word.at - 1) for word in words[1:])
    if may_hold_object or has_participle or size(clause.words) - size(words) < MIN_WORDS:
        return False
    if words[-1] is clause.words[-1] and not may_end_before(clause, start, kind or "place"):
        return False
    is_afterthought = clause.breaks_at(start - 1) and kind in ("cause", "contrast", "source")
    return is_afterthought or is_plain_fact(clause.words[:start], may_rank=is_past(clause.root))


def _of_anything(
    clause: Clause, verb: Word, head: Word, kind: str | None, words: Words, has_inner: bool
) -> Clause | None:
    """The parser gives most phrases to the nearest word. "This was in 1990" holds whichever word was meant."""
    past, host = is_past(clause.root), head.head or verb
    if words[0].lower in _FOCUS and clause.breaks_at(words[0].at - 1) and head is words[1] and head.tag == "IN":
        return this_is(past, words[:1], _FOCUS[words[0].lower], words[1:])
    if kind == "cause" or (kind in ("contrast", "source") and host.tag.startswith("VB")):
        return circumstance(kind, past, words)
    if kind == "time" and (has_year(words) or not has_inner) and _dates_event(clause.root, host, head, words):
        return circumstance(kind, True, words)
    return this_is(past, words) if kind == "place" and not has_inner and _places_noun(verb, host, head, words) else None


def _dates_event(root: Word, host: Word, head: Word, words: Words) -> bool:
    if any(word.dep == "agent" for word in words):
        return False
    if is_past(root) and root.lemma not in ("be", "have") and head.lower in ("in", "on", "during", "after"):
        return True
    if is_finite(host):
        return is_past(host)
    return host.tag.startswith("VB") and (is_past(root) or (host.tag == "VBN" and has_year(words)))


def _places_noun(verb: Word, noun: Word, head: Word, words: Words) -> bool:
    item = head.child("pobj")
    if not item or not is_noun(noun) or noun.lemma in RELATIONAL or size(words) < 3:
        return False
    if any(word.tag == "CC" or word.tag in FINITE for word in words):
        return False
    is_event = is_past(verb) and verb.lemma not in ("be", "have", "become")
    return (is_name(noun) and noun.dep == "pobj" and is_name(item)) or (is_event and (is_name(item) or is_name(noun)))


def _of_the_verb(clause: Clause, verb: Word, head: Word, kind: str | None, words: Words) -> Clause | None:
    past, item = is_past(clause.root), head.child("pobj")
    if verb.lemma in ("be", "have"):
        return None
    if kind == "means" or (kind == "purpose" and verb.lemma not in _CHOOSING):
        return circumstance(kind, past, words)
    if verb.child("dobj"):
        if kind == "place" and (past or (item and is_name(item))):
            return circumstance(kind, past, words)
        is_means = head.lower in ("through", "via") and verb.lemma not in _MOVING
        return circumstance("means", past, words) if is_means else None
    return _with_verb_again(clause, verb, words) if head.lower in _REPEATABLE and head is words[0] else None


def _with_verb_again(clause: Clause, verb: Word, words: Words) -> Clause | None:
    """ "It is grown in Peru for its fruit." gives "It is grown in Peru. It is grown for its fruit." """
    noun = subject(verb)
    earlier = [word for word in verb.all("prep", "agent") if verb.at < word.at < words[0].at]
    if not noun or not earlier or verb.child("oprd", "prt", "xcomp") or not is_finite(verb):
        return None
    # "refers to X as Y" and "ranges from X through Y" are one phrase.
    if any(word.lower in ("to", "of", "from", "into", words[0].lower) for word in earlier):
        return None
    if not verb.child("auxpass") and (earlier[0].lower not in ("as", "in", "at") or words[0].lower == "by"):
        return None
    again = subject_again(clause, noun)
    auxiliaries = verb.all(*AUXILIARIES)
    return Clause(verb, again, auxiliaries, verb, moved(words)) if again and not tensed(verb).glued else None
