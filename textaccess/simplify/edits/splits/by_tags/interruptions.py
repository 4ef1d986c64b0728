"""What two commas set between the subject and its verb."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import FINITE, has_condition, has_year, is_noun, size
from textaccess.simplify.edits.mentions import is_quantified, verb_is_plural
from textaccess.simplify.edits.splits.by_tags.stretches import flat, past_adverbs, plain, tensed_words, verbs
from textaccess.simplify.edits.splits.by_tags.subjects import named_again
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.splits.tenses import EVENTS, STATES
from textaccess.simplify.edits.tree import Clause, Word, Words
from textaccess.simplify.edits.verbs import be


def interruption(clause: Clause) -> Iterator[Split]:
    """ "Flu, also called grippe, is an infection." gives "Flu is an infection. Flu is also called grippe." """
    commas = [word.at for word in clause.words[:-2] if word.text == "," and word.is_break]
    end = next((at for at in commas[1:] if clause.tag(at + 1) in FINITE), None)
    if end is None or has_condition(clause.words):
        return
    named, words, verb = clause.words[: commas[0]], clause.words[commas[0] + 1 : end], clause.words[end + 1]
    if not plain(named) or plain(named)[0].tag in ("IN", "RB", "TO") or verbs(named) or size(words) < 2:
        return
    nouns = [word for word in named if is_noun(word)]
    again = named_again(named, verb.lower) or (_whole(named) if len(plain(named)) < 3 and nouns else [])
    if not again or any(map(is_quantified, nouns)):
        return
    noun, *others = flat(named)
    rest = flat(clause.words[end + 1 :])
    if found := _told(again, words, verb):
        yield Split(found[0], Clause(verb, noun.under_root("nsubj"), others, rest), found[1])


def _whole(named: Words) -> Words:
    *before, last = flat(plain(named))
    return [] if named[0].lower in ("a", "an") else [*before, last.under_root("nsubj")]


def _told(again: Words, words: Words, main: Word) -> tuple[str, Clause] | None:
    head = past_adverbs(words)
    plural = verb_is_plural(main)
    rest = flat(words)
    if head.lower in ("which", "who") and words[1].tag in FINITE:
        return "relative", Clause(words[1], again, rest[1:])
    if any(word is not head for word in tensed_words(words)):
        return None
    if head.tag in ("VBN", "VBD") and head.lemma in STATES | EVENTS and plural is not None:
        is_event = head.lemma in EVENTS - {"name"} or words[0].lower in ("formerly", "originally", "previously")
        verb = be(main.tag == "VBD" or is_event or has_year(words), plural)
        return "participle", Clause(verb, again, verb, rest)
    if words[0].lower in ("a", "an", "the", "one") and not plural and not any(word.is_break for word in words):
        verb = be(main.tag == "VBD")
        return "appositive", Clause(verb, again, verb, rest)
    return None
