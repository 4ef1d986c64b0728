"""A "with" phrase that has a subject and a participle of its own."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import has_condition, has_modal, size
from textaccess.simplify.edits.mentions import SHARES, phrase_is_plural
from textaccess.simplify.edits.splits.by_tags.stretches import (
    flat,
    goes_on,
    is_reported,
    is_story,
    statement,
    verbs,
)
from textaccess.simplify.edits.splits.participles import NOT_VERBS
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Word, Words, trimmed
from textaccess.simplify.edits.verbs import be, finite


def with_participle(clause: Clause) -> Iterator[Split]:
    """ "It won, with all three judges scoring it 29" gives "All three judges scored it 29." """
    for link in clause.words[5:-3]:
        main, words = trimmed(clause.words[: link.at]), clause.words[link.at + 1 :]
        verb = next(iter(verbs(words)), None) if link.lower == "with" else None
        if not verb or verb.tag not in ("VBG", "VBN") or verb.lower in NOT_VERBS or goes_on(words):
            continue
        named = words[: verb.at - words[0].at]
        is_share = any(word.lower in SHARES for word in named[:2])
        is_sure = clause.breaks_at(link.at - 1) or (
            verb.tag == "VBG" and (verb.head is link or verb.lemma == "be" or is_share)
        )
        if not is_sure or not size(named) or any(word.is_break or word.tag in ("TO", "WDT") for word in named):
            continue
        if verb.tag == "VBN" and (named[0].lower in ("a", "an") or verb.lemma in ("call", "name", "know")):
            continue
        has_partner = any(clause.tag(word.at - 1) in ("CC", ",") for word in verbs(words)) or any(
            word.tag == verb.tag and any(each.tag == "CC" for each in clause.words[verb.at : word.at])
            for word in verbs(words)
        )
        if has_partner or has_condition(main) or has_modal(main) or is_reported(main) or verb is words[-1]:
            continue
        first, plural = statement(clause, main), phrase_is_plural(named)
        if first and plural is not None and (second := _with_tense(named, verb, words, is_story(main), plural)):
            yield Split("participle", first, second)


def _with_tense(named: Words, verb: Word, words: Words, past: bool, plural: bool) -> Clause | None:
    form = finite(verb, past, plural) if verb.tag == "VBG" else be(past, plural)
    if form is None:
        return None
    noun, *others = flat(named)
    rest = flat(words[len(named) + (verb.tag == "VBG") :])
    return Clause(form, noun.under_root("nsubj"), others, form, rest)
