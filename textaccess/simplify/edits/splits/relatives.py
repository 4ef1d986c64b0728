"""Relative clauses that add to a noun and do not limit it."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    RELATIVE_TAGS,
    has_condition,
    is_finite,
    is_name,
    is_noun,
    is_past,
    is_plain_fact,
    is_time,
    size,
    subject,
)
from textaccess.simplify.edits.mentions import (
    is_indefinite,
    is_person,
    is_plural,
    is_quantified,
    noun_again,
    pronoun,
    subject_again,
    verb_is_plural,
)
from textaccess.simplify.edits.splits.described import described_by, ends_phrase_of
from textaccess.simplify.edits.splits.split import Split, moved
from textaccess.simplify.edits.supplements import Supplement, set_off, tail_from, word_before
from textaccess.simplify.edits.tree import Clause, Word, Words, new


def relative(clause: Clause) -> Iterator[Split]:
    for verb in clause.words:
        if verb.dep not in ("relcl", "advcl", "ccomp") or not verb.head or not is_finite(verb):
            continue
        found = set_off(clause, verb)
        words = found.words if found else clause.phrase(verb)
        link = next((word for word in words[:5] if word.tag in RELATIVE_TAGS and word.at < verb.at), None)
        if link is None or size(words) < 3:
            continue
        if found and link.lower != "that":
            if (has_condition(clause.words[: words[0].at]) and not is_name(verb.head)) or is_quantified(verb.head):
                continue
            if second := _as_sentence(clause, verb, link, found):
                yield Split("relative", clause.without(found.with_marks), second, found.with_marks)
        elif not found and link is words[0] and (split := _without_commas(clause, verb, link, words)):
            yield split


def _without_commas(clause: Clause, verb: Word, link: Word, words: Words) -> Split | None:
    noun, last = verb.head, word_before(clause, link.at)
    assert noun
    if link.lower in ("where", "when"):
        # A name or a year needs no clause to say which is meant.
        is_known = is_name(last) if link.lower == "where" else is_time(last) and last.tag == "CD"
        tail = tail_from(clause, link.at)
        if not is_known or not tail or not is_past(verb) or not is_plain_fact(clause.words[: link.at], may_rank=True):
            return None
        second = Clause(verb, "there ," if link.lower == "where" else "at that time ,", tail[1:])
        return Split("relative", clause.without(tail), second, tail)
    if link is not subject(verb) or verb.dep != "relcl" or verb_is_plural(verb) not in (None, is_plural(noun)):
        return None
    tail = tail_from(clause, link.at)
    if link.lower != "that" and noun.tag == "NNP" and is_name(noun) and ends_phrase_of(clause, noun, words) and tail:
        # A name needs no clause to say which is meant, so the writer has only left out a comma.
        again = _antecedent(clause, verb, link, Supplement(tail, tail, True))
        is_sound = again and not is_indefinite(noun) and not _has_rival(noun) and is_plain_fact(clause.words[: link.at])
        is_sound = is_sound and not (noun.head and noun.head.head and is_noun(noun.head.head))
        return Split("relative", clause.without(tail), Clause(verb, again, tail[1:]), tail, True) if is_sound else None
    if not (found := described_by(clause, verb, words)):
        return None
    second = Clause(verb, found.subject, found.words[1:])
    return Split("description", clause.without(found.words), second, found.words, not found.is_sure)


def _as_sentence(clause: Clause, verb: Word, link: Word, found: Supplement) -> Clause | None:
    words, noun = found.words, verb.head
    assert noun
    before, after = words[: link.at - words[0].at], words[link.at - words[0].at + 1 :]
    if link.lower in ("where", "when"):
        last = word_before(clause, words[0].at)
        if before or not found.is_last or not subject(verb):
            return None
        if link.lower == "when":
            return Clause(verb, "at that time ,", after) if is_time(last) and is_past(verb) else None
        is_place = is_name(last) or (is_past(verb) and is_noun(last))
        return Clause(verb, "there" if is_place else "here", ",", after)
    if link.lower not in ("which", "who", "whom", "whose"):
        return None
    if before and before[-1].lower == "of" and len(before) > 1 and subject(verb) in before:
        # "many of which are ..."
        is_part = before[-2].tag in ("DT", "CD", "JJ", "JJS") or before[-2].lower in ("none", "majority")
        return Clause(verb, before, new("these"), after) if is_part and found.is_last and is_plural(noun) else None
    if len(before) == 1 and before[0].tag in ("IN", "TO") and link.lower != "whose":
        return _with_preposition(clause, verb, found) if subject(verb) and found.is_last else None
    if before:
        return None
    again = _antecedent(clause, verb, link, found)
    if not again:
        return None
    if link.lower == "whose":
        owner = {"it": "its", "they": "their", "these": "their"}.get(again[0].lower) if len(again) == 1 else None
        if subject(verb) is not link.head or (again[0].lower == "this" and len(again) == 1):
            return None
        named = [word.under_root("moved") for word in again]
        return Clause(verb, owner, after) if owner else None if is_plural(noun) else Clause(verb, named, "'s", after)
    if link is subject(verb):
        return Clause(verb, again, after)
    if link.dep == "dobj" and link.head is verb and subject(verb) and len(verb.all("dobj")) == 1:
        if verb.child("conj", "xcomp", "ccomp") or not found.is_last or link.lower != "which":
            return None
        at = verb.at + 1 - after[0].at
        return Clause(verb, after[:at], "these" if again[0].lower == "these" else "this", after[at:])
    return None


def _with_preposition(clause: Clause, verb: Word, found: Supplement) -> Clause | None:
    """ "..., with whom she sang" gives "She sang with Ann." """
    preposition, link, *body = found.words
    noun = verb.head
    if body[0].lower in ("time", "point"):
        return Clause(verb, preposition, "that", body)
    if preposition.lower == "after" and link.lower == "which":
        return Clause(verb, "after this ,", body)
    if not noun or body[0].lower == "case" or not ends_phrase_of(clause, noun, found.words) or _has_rival(noun):
        return None
    again = moved(noun_again(clause, noun, is_human=link.lower == "whom"))
    if again and preposition.lower in ("in", "during") and body[0].tag != "RB":
        return Clause(verb, preposition, again, ",", body)
    is_simple = not any(
        word.is_break or word.tag == "CC" or (word.tag[0] == "V" and word.at > verb.at) for word in body
    )
    return (
        Clause(verb, body, moved([preposition]), again) if again and is_simple and preposition.lower != "of" else None
    )


def _antecedent(clause: Clause, verb: Word, link: Word, found: Supplement) -> Words:
    """The parser often picks the wrong noun. Where several could be meant, "this" leaves it as open as "which" did."""
    noun = verb.head
    assert noun
    plural = verb_is_plural(verb) if link is subject(verb) else None
    is_human = link.lower in ("who", "whom")
    agrees = is_noun(noun) and plural in (None, is_plural(noun))
    if noun is subject(clause.root) and agrees and verb.at < clause.root.at:
        is_sure = ends_phrase_of(clause, noun, found.words) or not is_human or is_person(noun)
        return subject_again(clause, noun) if is_sure else []
    is_adjacent = agrees and ends_phrase_of(clause, noun, found.words)
    if is_human or link.lower == "whose":
        if is_adjacent and (is_name(noun) or is_person(noun) or is_plural(noun)) and not _has_rival(noun):
            return noun_again(clause, noun, is_human)
        is_group = plural or (plural is None and agrees and is_plural(noun) and not _has_rival(noun))
        return pronoun("they") if is_group and found.is_last else []
    has_rival = noun.dep == "appos" or (noun.dep == "pobj" and noun.head and noun.head.head and is_noun(noun.head.head))

    if is_adjacent and not has_rival and (is_name(noun) or not found.is_last) and (again := noun_again(clause, noun)):
        return again
    if not found.is_last:
        return []
    return pronoun(
        "these" if plural or (plural is None and is_adjacent and is_plural(noun) and noun.dep == "dobj") else "this"
    )


def _has_rival(noun: Word) -> bool:
    """In "the son of Anna, who ...", either may be meant."""
    above = noun.head.head if noun.dep == "pobj" and noun.head else None
    return above is not None and is_noun(above) and (is_person(above) or (is_name(above) and noun.entity != "PERSON"))
