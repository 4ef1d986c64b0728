"""A clause that tells more of the named subject of "X is a Y"."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import FINITE, has_condition, has_year, is_name, is_noun, is_plain_fact, size
from textaccess.simplify.edits.mentions import is_person, pronoun, verb_is_plural
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.by_tags.stretches import flat, is_story, past_adverbs, plain, statement, verbs
from textaccess.simplify.edits.splits.by_tags.subjects import main_subject_again
from textaccess.simplify.edits.splits.described import EMPTY_NOUNS
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.splits.tenses import EVENTS
from textaccess.simplify.edits.tree import Clause, Word, Words, trimmed
from textaccess.simplify.edits.verbs import be

_PLACING = frozenset("locate situate base headquarter find know".split())


def complement(clause: Clause) -> Iterator[Split]:
    """ "Ann is a singer from Leeds who lives in Rome." gives "Ann lives in Rome." """
    carrier = next(iter(free_verbs(clause.words)), None)
    if not carrier or carrier.lower not in ("is", "was") or has_condition(clause.words):
        return
    named, article = plain(clause.words[: carrier.at]), clause.lower(carrier.at + 1)
    is_named = any(is_name(word) or word.lower in ("he", "she", "it") for word in named)
    after = clause.words[carrier.at + 3 :]
    link = next((word for word in after if word.tag in ("WDT", "WP") or word in verbs(after)), None)
    if not is_named or named[0].lower in ("a", "an") or article not in ("a", "an", "the") or not link:
        return
    start = link.at - (clause.tag(link.at - 1) == "RB")
    main, words = trimmed(clause.words[:start]), clause.words[start:]
    told, again = main[carrier.at + 1 :], main_subject_again(clause)
    first = statement(clause, main)
    if not first or not again or size(words) < 4 or any(word.lemma in EMPTY_NOUNS or word.text == ";" for word in told):
        return
    is_apart = clause.breaks_at(start - 1)
    if not is_apart and not (article != "the" and is_plain_fact(main)):
        return
    if second := _relative(again, told, words) if link.tag[0] == "W" else _participle(again, main, told, link, words):
        yield Split("description", first, second)


def _rivals(told: Words) -> Words:
    """The nouns after the first preposition, of which the clause may tell instead."""
    start = next((at for at, word in enumerate(told) if word.tag in ("IN", "TO")), len(told))
    return [word for word in told[start:] if is_noun(word) and word.dep not in ("compound", "nmod")]


def _relative(again: Words, told: Words, words: Words) -> Clause | None:
    link, verb = words[0].lower, past_adverbs(words[1:])
    if verb.tag not in FINITE or verb_is_plural(verb) or len(free_verbs(words[1:])) > 1:
        return None
    rivals = _rivals(told)
    if link == "who":
        is_clear = all(word.entity not in ("", "PERSON") if is_name(word) else not is_person(word) for word in rivals)
        return Clause(verb, again, flat(words[1:])) if is_clear else None
    if link == "which" and rivals:
        return Clause(verb, pronoun("this"), flat(words[1:]))
    is_clear = all(is_name(word) or (word.tag == "NNS" and verb.tag == "VBZ") for word in rivals)
    return Clause(verb, again, flat(words[1:])) if link in ("that", "which") and is_clear else None


def _participle(again: Words, main: Words, told: Words, verb: Word, words: Words) -> Clause | None:
    if (
        verb.tag not in ("VBN", "VBD")
        or verb.lemma not in EVENTS | _PLACING
        or free_verbs(words[words.index(verb) + 1 :])
    ):
        return None
    is_credit = verb.lemma in EVENTS and (has_year(words) or any(map(is_name, words)))
    rivals = _rivals(told)
    is_clear = not rivals or (verb.lemma in ("release", "publish") and has_year(words)) or verb.head not in rivals
    if not is_clear or verb.child("dobj") or any(word.tag == "CC" and word.head is verb for word in words):
        return None
    carrier = be(is_story(main) or is_credit)
    return Clause(carrier, again, carrier, flat(words))
