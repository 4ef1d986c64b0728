"""Phrases of time, place, cause, purpose and means, at either end of a sentence."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import adjunct_kind, may_end_before
from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    has_condition,
    has_modal,
    has_negation,
    is_finite,
    is_past,
    is_plain_fact,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import is_quantified, subject_again
from textaccess.simplify.edits.splits.split import Split, moved, this_is
from textaccess.simplify.edits.supplements import fronted, tail_from
from textaccess.simplify.edits.tree import Clause, Word, Words, trimmed

MIN_WORDS_LEFT = 6
_FOCUS = {"especially": "true", "particularly": "true", "mainly": "", "mostly": "", "usually": "", "often": ""}
_REPEATABLE = frozenset("in at on by for as with from through during near under throughout across".split())


def opening_phrase(clause: Clause) -> Iterator[Split]:
    """ "After the war, she taught in Rome." gives "She taught in Rome. This was after the war." """
    root, noun = clause.root, subject(clause.root)
    if not is_statement(root) or not noun or is_quantified(noun) or has_condition(clause.words):
        return
    for head in root.all("prep", "advcl"):
        words = fronted(clause, head)
        rest = trimmed(clause.words[len(words) :])
        kind = adjunct_kind(head, words)
        if not kind or size(rest) < MIN_WORDS_LEFT or rest[0].lower in ("however", "though", "too"):
            continue
        if kind in ("time", "place") and (not is_past(root) or has_negation(rest) or has_modal(root.children)):
            continue
        if kind in ("purpose", "means") and not is_plain_fact(rest):
            continue
        if kind != "source" and len(main_verbs(clause)) > 1 and any(map(subject, main_verbs(clause)[1:])):
            continue
        yield Split("phrase", Clause(root, rest), _circumstance(kind, root, words), is_last_resort=True)


def closing_phrase(clause: Clause) -> Iterator[Split]:
    """ "It opened in Rome in 1990." gives "It opened in Rome. This was in 1990." """
    verb = main_verbs(clause)[-1]
    if not is_statement(clause.root) or has_condition(clause.words):
        return
    for head in clause.words[verb.at + 1 :]:
        own = clause.phrase(head) if head.dep in ("prep", "advcl", "agent") else []
        words = tail_from(clause, own[0].at) if own else []
        rest = trimmed(clause.words[: words[0].at]) if words else []
        kind = adjunct_kind(head, words)
        if size(rest) < MIN_WORDS_LEFT or size(words) < 2 or not may_end_before(clause, words[0].at, kind or "place"):
            continue
        is_apart = clause.breaks_at(words[0].at - 1)
        is_free = is_apart and kind in ("cause", "contrast", "source")
        if not is_free and not is_plain_fact(rest, may_rank=is_past(clause.root)):
            continue
        inner = [word for word in rest[verb.at + 1 :] if word.tag.startswith("VB") and word.dep != "amod"]
        if any(word.dep in ("ccomp", "xcomp") for word in inner) and not is_free:
            continue
        second = _said_apart(clause, verb, head, kind, words, has_inner=bool(inner))
        if second:
            is_weighty = kind in ("cause", "contrast", "time") and size(words) > 5 and head.head is verb and not inner
            yield Split("phrase", Clause(clause.root, rest), second, is_last_resort=not is_weighty)


def _said_apart(
    clause: Clause, verb: Word, head: Word, kind: str | None, words: Words, has_inner: bool
) -> Clause | None:
    root = clause.root
    if words[0].lower in _FOCUS and clause.breaks_at(words[0].at - 1) and head is words[1]:
        return this_is(is_past(root), words[:1], _FOCUS[words[0].lower], words[1:])
    if kind in ("cause", "contrast", "source") or (
        kind == "time" and is_past(root) and head.head and head.head.tag[0] == "V"
    ):
        return _circumstance(kind, root, words) if head.head and (head.head.tag[0] == "V" or kind == "cause") else None
    if kind == "time" and is_past(root) and root.lemma not in ("be", "have") and head.lower in ("in", "on", "during"):
        return _circumstance(kind, root, words)
    if head.head is not verb or has_inner:
        return None
    is_event = verb.lemma not in ("be", "have")
    if (kind in ("purpose", "means") and is_event) or (
        kind == "place" and is_past(root) and is_event and verb.child("dobj")
    ):
        return _circumstance(kind, root, words)
    return (
        _with_verb_again(clause, verb, words) if head.lower in _REPEATABLE and head is words[0] and is_event else None
    )


def _circumstance(kind: str, verb: Word, words: Words) -> Clause:
    past = is_past(verb) and kind != "source"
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
    if not verb.child("auxpass") and (earlier[0].lower not in ("as", "in", "at") or words[0].lower in ("by", "with")):
        return None
    again = subject_again(clause, noun)
    auxiliaries = verb.all(*AUXILIARIES)
    return Clause(verb, again, auxiliaries, verb, moved(words)) if again and not tensed(verb).glued else None
