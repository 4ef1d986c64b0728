"""Phrases of time, place, cause, purpose and means, at either end of a sentence."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import adjunct_kind, may_end_before
from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    FINITE,
    YEAR,
    has_condition,
    has_modal,
    has_negation,
    is_finite,
    is_name,
    is_noun,
    is_past,
    is_plain_fact,
    is_statement,
    is_time,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import is_plural, is_quantified, pronoun, subject_again
from textaccess.simplify.edits.optional import RELATIONAL
from textaccess.simplify.edits.splits.split import Split, moved, this_is
from textaccess.simplify.edits.supplements import tail_from
from textaccess.simplify.edits.tree import Clause, Word, Words, new, trimmed
from textaccess.simplify.edits.verbs import have

MIN_WORDS_LEFT = 4
_FOCUS = {"especially": "true", "particularly": "true", "mainly": "", "mostly": "", "usually": "", "often": ""}
_LINKING_NOUNS = frozenset(
    "addition fact reality contrast general particular turn short example case respect end time".split()
)
# What follows these has really happened, unlike what follows "plan to" or "try to".
_SUCCEEDING = frozenset("begin start continue manage proceed go come".split())
# The "to" after these gives a role, and not a purpose.
_CHOOSING = frozenset("choose select elect appoint use design intend hire invite ask send".split())
_MOVING = frozenset("pass push pull draw drive run send lead guide take put carry move".split())
_REPEATABLE = frozenset("in at on by for as from through during near under throughout across".split())


def opening_phrase(clause: Clause) -> Iterator[Split]:
    """ "After the war, she taught in Rome." gives "She taught in Rome. This was after the war." """
    root, noun = clause.root, subject(clause.root)
    if not is_statement(root) or not noun or is_quantified(noun) or has_condition(clause.words):
        return
    for head in root.all("prep", "advcl"):
        words = clause.phrase(head) if head.at < noun.at else []
        if (
            not words
            or size(words) < 2
            or any(word.tag[0] in "VW" or word.dep == "prep" for word in clause.words[: words[0].at])
        ):
            continue
        if words[0].text.istitle() or any(word.is_break for word in words[:-1]):
            continue
        end = words[-1].at + 1
        rest = trimmed([*clause.words[: words[0].at], *clause.words[end + clause.breaks_at(end) :]])
        if size(rest) < MIN_WORDS_LEFT or clause.lower(end + 1) in ("however", "though", "too"):
            continue
        if clause.lower(words[0].at - 1) not in ("", ",") and clause.tag(words[0].at - 1) == "RB":
            continue
        if second := _setting(clause, head, words, rest):
            yield Split("phrase", Clause(root, rest), second, is_last_resort=True)


def _setting(clause: Clause, head: Word, words: Words, rest: Words) -> Clause | None:
    root = clause.root
    kind = adjunct_kind(head, words)
    if kind in ("cause", "contrast", "source"):
        return _circumstance(kind, root, words)
    if has_negation(rest) or has_modal(root.children) or any(map(subject, root.all("conj"))):
        return None
    is_dated = kind == "time" and _has_year(words)
    if is_dated and _has_year(rest):
        return None  # "This" would be taken for the later event
    if kind in ("purpose", "means") or (kind and is_past(root)) or is_dated:
        return _circumstance(kind or "time", root, words)
    item = head.child("pobj")
    if item is None or head is not words[0] or item.lower in _LINKING_NOUNS:
        return None
    noun = subject(root)
    if (
        head.lower == "with"
        and root.lemma == "be"
        and root.child("attr")
        and noun
        and any(word.tag == "CD" for word in words)
    ):
        verb, again = have(is_past(root), is_plural(noun)), subject_again(clause, noun)
        return (
            Clause(verb, again, verb, moved(words[1:]))
            if again and not any(word.tag[0] == "V" for word in words)
            else None
        )
    if head.lower == "since" and tensed(root).lemma == "have":
        verb = new("been", "VBN")
        return Clause(verb, pronoun("this"), new("has", "VBZ", "aux"), verb, "so", moved(words))
    if is_past(root) and (head.lower in ("through", "under", "at") or (head.lower in ("by", "from") and is_time(item))):
        return this_is(True, words)
    is_idiom = item.tag == "NN" and not item.child("det", "poss") and clause.lower(item.at + 1) in ("of", "to", "with")
    is_field = (
        head.lower in ("in", "throughout")
        and not is_idiom
        and not kind
        and not any(word.tag[0] in "VW" for word in words)
    )
    return (
        this_is(is_past(root), "the case", words) if is_field and not any(word.tag == "CD" for word in rest) else None
    )


def closing_phrase(clause: Clause) -> Iterator[Split]:
    """ "It opened in Rome in 1990." gives "It opened in Rome. This was in 1990." """
    verb = main_verbs(clause)[-1]
    if not is_statement(clause.root) or has_condition(clause.words):
        return
    for head in clause.words[verb.at + 1 :]:
        own = clause.phrase(head) if head.dep in ("prep", "advcl", "agent") else []
        kind = adjunct_kind(head, own)
        words = _own_date(clause, verb, head, own) if kind == "time" else tail_from(clause, own[0].at) if own else []
        before = trimmed(clause.words[: words[0].at]) if words else []
        is_last = bool(words) and words[-1] is clause.words[-1]
        if size(clause.words) - size(words) < MIN_WORDS_LEFT or size(words) < 2 or head.child("conj"):
            continue
        if any(word.is_break for word in words) and not verb.child("dobj", "attr", "acomp", "auxpass"):
            continue
        if is_last and not may_end_before(clause, words[0].at, kind or "place"):
            continue
        is_free = clause.breaks_at(words[0].at - 1) and kind in ("cause", "contrast", "source")
        if not is_free and not is_plain_fact(before, may_rank=is_past(clause.root)):
            continue
        inner = [word for word in before[verb.at + 1 :] if word.tag.startswith("VB") and word.dep != "amod"]
        if any(word.dep == "ccomp" or (word.dep == "xcomp" and verb.lemma not in _SUCCEEDING) for word in inner):
            continue
        if second := _said_apart(clause, verb, head, kind, words, has_inner=bool(inner)):
            is_weighty = kind in ("cause", "contrast", "time") and size(words) > 5 and head.head is verb and not inner
            yield Split(
                "phrase",
                clause.without(words),
                second,
                is_last_resort=not (is_weighty and is_last and size(before) > 5),
            )


def _has_year(words: Words) -> bool:
    return any(YEAR.fullmatch(word.text) for word in words)


def _own_date(clause: Clause, verb: Word, head: Word, words: Words) -> Words:
    """A phrase of time may leave from between the verb and its other phrases too."""
    end = words[-1].at + 1
    if end == len(clause):
        return words
    after = clause.words[end]
    is_movable = (
        head.head is verb and after.head is verb and after.dep in ("prep", "agent", "advcl") and not after.glued
    )
    is_range = after.lower in ("to", "until", "through") and after.dep == "prep"
    return words if is_movable and not is_range and not clause.breaks_at(words[0].at - 1) else []


def _said_apart(
    clause: Clause, verb: Word, head: Word, kind: str | None, words: Words, has_inner: bool
) -> Clause | None:
    root = clause.root
    if words[0].lower in _FOCUS and clause.breaks_at(words[0].at - 1) and head is words[1] and head.tag == "IN":
        return this_is(is_past(root), words[:1], _FOCUS[words[0].lower], words[1:])
    follows_verb = bool(head.head and head.head.tag[0] == "V")
    if kind == "cause" or (kind in ("contrast", "source") and follows_verb):
        return _circumstance(kind, root, words)
    if (
        kind == "time"
        and head.head
        and (_has_year(words) or not has_inner)
        and not any(word.dep == "agent" for word in words)
    ):
        is_event = is_past(root) and root.lemma not in ("be", "have") and head.lower in ("in", "on", "during", "after")
        is_past_verb = follows_verb and (is_past(head.head) or (is_past(root) and not is_finite(head.head)))
        is_dated = follows_verb and head.head.tag == "VBN" and not is_finite(head.head) and _has_year(words)
        if is_event or is_past_verb or is_dated:
            return _circumstance(kind, root, words, past=True)
    item = head.child("pobj")
    if kind == "place" and not has_inner and _may_be_anywhere(verb, head, words):
        return this_is(is_past(root), words)
    if head.head is not verb or has_inner or verb.lemma in ("be", "have"):
        return None
    if kind == "means" or (kind == "purpose" and verb.lemma not in _CHOOSING):
        return _circumstance(kind, root, words)
    if verb.child("dobj") and (kind == "place" and (is_past(root) or (item and is_name(item)))):
        return _circumstance("place", root, words)
    if verb.child("dobj") and head.lower in ("through", "via") and verb.lemma not in _MOVING:
        return _circumstance("means", root, words)
    if head.lower not in _REPEATABLE or head is not words[0]:
        return None
    return _with_verb_again(clause, verb, words)


def _may_be_anywhere(verb: Word, head: Word, words: Words) -> bool:
    """The parser gives most places to the nearest noun. "This was in Rome" is true of the noun or of the event."""
    noun, item = head.head, head.child("pobj")
    if not noun or not item or not is_noun(noun) or noun.lemma in RELATIONAL or size(words) < 3:
        return False
    if any(word.tag == "CC" or word.tag in FINITE for word in words):
        return False
    is_event = is_past(verb) and verb.lemma not in ("be", "have", "become")
    return (is_name(noun) and noun.dep == "pobj" and is_name(item)) or (is_event and (is_name(item) or is_name(noun)))


def _circumstance(kind: str, verb: Word, words: Words, past: bool = False) -> Clause:
    past = past or (is_past(verb) and kind != "source")
    if words[0].lower == "following":
        words = [words[0].respelled("after", "IN"), *words[1:]]
    is_deed = kind == "means" or words[0].lower == "to"
    return this_is(past, "done" if is_deed else "", words)


def _with_verb_again(clause: Clause, verb: Word, words: Words) -> Clause | None:
    """ "It is grown in Peru for its fruit." gives "It is grown in Peru. It is grown for its fruit." """
    noun = subject(verb)
    earlier = [word for word in verb.all("prep", "agent") if verb.at < word.at < words[0].at]
    if not noun or not earlier or verb.child("dobj", "oprd", "prt", "xcomp") or not is_finite(verb):
        return None
    # "refers to X as Y" and "ranges from X through Y" are one phrase.
    if any(word.lower in ("to", "of", "from", "into", words[0].lower) for word in earlier):
        return None
    if not verb.child("auxpass") and (earlier[0].lower not in ("as", "in", "at") or words[0].lower == "by"):
        return None
    again = subject_again(clause, noun)
    auxiliaries = verb.all(*AUXILIARIES)
    return Clause(verb, again, auxiliaries, verb, moved(words)) if again and not tensed(verb).glued else None
