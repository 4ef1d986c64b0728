"""A second statement or a second verb, after "and", "but" or ", then"."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import FINITE, has_condition, has_negation, has_year, size
from textaccess.simplify.edits.mentions import verb_is_plural
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.splits.auxiliaries import INTRANSITIVE
from textaccess.simplify.edits.splits.by_tags.stretches import (
    REPORTING,
    flat,
    is_reported,
    past_adverbs,
    statement,
    tensed_words,
    verbs,
)
from textaccess.simplify.edits.splits.by_tags.subjects import main_subject_again
from textaccess.simplify.edits.splits.coordination import CONNECTIVES
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Word, Words, trimmed
from textaccess.simplify.lexicon import load_lexicon

MAX_WORDS_BEFORE_VERB = 8


def joined(clause: Clause) -> Iterator[Split]:
    for joint in clause.words[4:-3]:
        is_then = joint.text == "," and clause.lower(joint.at + 1) == "then"
        if joint.glued or not (is_then or joint.lower in ("and", "but", "yet")):
            continue
        main, words = trimmed(clause.words[: joint.at]), trimmed(clause.words[joint.at + 1 :])
        first = statement(clause, main)
        if not first or size(words) < 3 or is_reported(main) or len(free_verbs(main)) != 1 or has_condition(main):
            continue
        is_apart = joint.lower != "and" or clause.breaks_at(joint.at - 1)
        if any(word.lower in ("according", "only") for word in main) or (has_condition(words) and not is_apart):
            continue
        if not is_apart and len(tensed_words(main)) > 1:
            continue
        # "It showed that Ann and the boy would stay" may lack its "that".
        may_report = not is_apart and any(word.lemma in REPORTING for word in verbs(main))
        if may_report or (is_apart and any(word.is_break for word in main[-4:])):
            continue
        if second := _own_statement(words, is_apart):
            yield Split("clauses", first, Clause(second.root, CONNECTIVES[joint.lower], second.words))
        elif second := _second_verb(clause, joint, main, words):
            yield Split("verbs", first, Clause(second.root, CONNECTIVES[joint.lower], second.words))


def _own_statement(words: Words, is_apart: bool) -> Clause | None:
    second = flat_statement(words)
    opening = [word for word in words[: second.root.at] if word.tag != "RB"] if second else []
    if not second or len(opening) > MAX_WORDS_BEFORE_VERB or opening[0].lower == "that":
        return None
    if any(word.tag[0] in "W,V" or word.tag == "CC" for word in opening):
        return None
    is_dated = opening[0].tag == "IN" and (is_apart or has_year(opening[:3]))
    is_noun_phrase = is_dated or opening[0].tag in ("DT", "PRP$") or (is_apart and opening[0].tag[0] in "NJC")
    return second if opening[0].tag in ("PRP", "EX") or (is_noun_phrase and _is_surely_verb(second.root)) else None


def _is_surely_verb(word: Word) -> bool:
    return word.tag == "MD" or word.lemma in ("be", "have") or load_lexicon().verb_kind(word.lemma) == "mostly"


def _second_verb(clause: Clause, joint: Word, main: Words, words: Words) -> Clause | None:
    verb, first = past_adverbs(words), free_verbs(main)[0]
    if verb.tag not in FINITE or not (verb.tag == "VBD" or _is_surely_verb(verb)) or size(main[first.at :]) < 3:
        return None
    if len(tensed_words(main)) > 1 or (has_negation(main) and joint.lower == "and"):
        return None
    is_active = verb.lemma in ("be", "have", *INTRANSITIVE) or verb.tag != "VBD"
    if not is_active and any(word.tag == "VBN" for word in verbs(main)):
        return None
    again, plural = main_subject_again(clause), verb_is_plural(verb)
    if not again or {verb_is_plural(first), plural} == {True, False} or (again[0].lower == "they" and plural is False):
        return None
    return Clause(verb, again, flat(words))
