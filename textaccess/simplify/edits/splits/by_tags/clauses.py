"""A second statement that a conjunction brings in, at either end of the sentence."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import may_end_before
from textaccess.simplify.edits.grammar import has_condition, has_modal, has_negation, is_name, is_plain_fact
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.splits.adverbials import CONTRAST, PERSONAL
from textaccess.simplify.edits.splits.by_tags.stretches import (
    is_reported,
    is_story,
    plain,
    statement,
    tensed_words,
)
from textaccess.simplify.edits.splits.split import Split, this_does, this_is
from textaccess.simplify.edits.tree import Clause, Words, trimmed

_TIMES = ("when", "after", "before", "while")
_LINKS = (*CONTRAST, *_TIMES, "because", "since", "as", "until", "where", "meaning", "so")


def closing_clause(clause: Clause) -> Iterator[Split]:
    for link in clause.words[4:-3]:
        if link.lower not in _LINKS:
            continue
        start = link.at - (clause.lower(link.at - 1) in ("even", "just", "shortly", "soon", "right"))
        main, body = trimmed(clause.words[:start]), clause.words[link.at + 1 :]
        body = body[body[0].lower == "that" and link.lower in ("so", "meaning") :]
        first, inner = statement(clause, main), flat_statement(body)
        if not first or not inner or len(free_verbs(body)) > 1 or has_condition(main) or is_reported(main):
            continue
        if _is_phrase(clause, link.at, body[: inner.root.at]) or any(word.text == ";" for word in body):
            continue
        if not clause.breaks_at(start - 1) and not _may_part(clause, main, body):
            continue
        if second := _linked(clause, link.lower, main, clause.words[start:], inner):
            yield Split("adverbial", first, second)


def _is_phrase(clause: Clause, at: int, opening: Words) -> bool:
    """ "after the war, which ended" and "as a singer and became" open no clause."""
    is_comparison = clause.lower(at) == "as" and any(word.lower in ("as", "such", "same") for word in clause.words[:at])
    has_rival = any(word.tag[0] in "W," or word.tag == "VBG" for word in opening) or opening[-1].tag == "CC"
    return is_comparison or has_rival or (clause.lower(at) in ("as", "since") and clause.words[at].dep != "mark")


def _may_part(clause: Clause, main: Words, body: Words) -> bool:
    last = plain(main)[-1]
    is_measured = last.dep == "npadvmod" or last.lemma in ("time", "day", "week", "month", "year", "hour", "minute")
    is_resumed = (
        any(word.tag == "CC" and clause.breaks_at(word.at - 1) for word in body[:-1]) and tensed_words(body)[1:]
    )
    # "soon after" and "a day before" are one phrase.
    is_tied = (is_measured or last.tag == "RB") and clause.lower(body[0].at - 1) != "until"
    if is_tied or is_resumed or has_negation(main):
        return False
    return may_end_before(clause, main[-1].at + 1, "time")


def _linked(clause: Clause, link: str, main: Words, words: Words, inner: Clause) -> Clause | None:
    has_comma, past = clause.breaks_at(words[0].at - 1), is_story(main)
    is_past_too = past and inner.root.tag == "VBD" and not has_modal(main)
    if link in CONTRAST:
        return Clause(inner.root, "however ,", inner.words)
    if link == "meaning":
        return this_does("meant" if past else "means", words[1:])
    if link == "so":
        return this_is(past, words) if has_modal(inner.words) and (words[1].lower == "that" or not has_comma) else None
    if link == "while" and has_comma:
        return Clause(inner.root, "meanwhile ,", inner.words)
    is_state = inner.root.lemma in ("be", "have", "know") or has_negation([*main, *inner.words])
    if link == "because" or (link == "as" and has_comma and is_state and not _is_remark(inner)):
        is_free = has_comma or is_plain_fact(main, may_rank=True)
        return this_is(past or is_story(inner.words), "because", words[1:]) if is_free else None
    if link == "where":
        is_known = (has_comma or is_name(plain(main)[-1])) and not any(word.is_break for word in words)
        return Clause(inner.root, "there ,", inner.words) if is_known and plain(main)[-1].tag[0] == "N" else None
    if not is_past_too or has_negation(main):
        return None
    if link == "until":
        return this_does("lasted", words)
    return this_is(True, words) if link in _TIMES else None


def _is_remark(inner: Clause) -> bool:
    """ "as it is called" and "as he had before" give no reason."""
    return len(inner) < 6 or any(word.lower in ("known", "called") for word in inner.words)


def opening_clause(clause: Clause) -> Iterator[Split]:
    start = 2 if clause.lower(1) == "," else int(clause.tag(0) == "RB")
    link = clause.lower(start)
    if link not in _LINKS or has_condition(clause.words):
        return
    for comma in clause.words[start + 3 : -4]:
        body, main = clause.words[start + 1 : comma.at], clause.words[comma.at + 1 :]
        inner, outer = flat_statement(body), flat_statement(main)
        if not comma.is_break or not inner or not outer or len(free_verbs(body)) > 1 or is_reported(main):
            continue
        if any(word.is_break or word.tag[0] in "W" for word in main[: outer.root.at]) or main[0].tag == "CC":
            continue
        is_turned = any(word.lower in ("nevertheless", "nonetheless", "however", "still", "also") for word in main)
        is_contrast = link in CONTRAST or (link == "while" and (is_turned or outer.root.lower == "would"))
        lead = clause.words[:start]
        first = Clause(outer.root, lead, outer.words)
        is_named_late = body[0].lower in PERSONAL and main[0].tag != "PRP"
        is_cause = link == "because" or (link == "as" and inner.root.lemma in ("be", "have"))
        if is_contrast and is_named_late and not is_turned:
            yield Split("adverbial", first, Clause(inner.root, "however ,", inner.words))
        elif is_contrast and not lead and not is_named_late:
            yield Split("adverbial", inner, Clause(outer.root, "but" if is_turned else "however ,", outer.words))
        elif is_cause and is_named_late:
            yield Split("adverbial", first, this_is(is_story(main), "because", body))
        elif is_cause:
            yield Split("adverbial", Clause(inner.root, lead, inner.words), Clause(outer.root, "so", outer.words))
        elif link in _TIMES and not is_contrast and _is_in_order(body, main):
            yield Split("adverbial", first, this_is(True, clause.words[start : comma.at]))
        return


def _is_in_order(body: Words, main: Words) -> bool:
    """Whether a clause of time may follow its main clause, with no pronoun coming before its noun."""
    is_clear = main[0].lower not in PERSONAL or body[0].lower in PERSONAL
    return is_clear and is_story(main) and is_story(body) and not has_negation(main)
