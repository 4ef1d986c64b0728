"""What stands before a name and says what it is."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import has_condition, is_name, is_time, size, subject
from textaccess.simplify.edits.mentions import indefinite_article, is_person
from textaccess.simplify.edits.splits.by_tags.stretches import flat, is_story, statement
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Word, Words, new
from textaccess.simplify.edits.verbs import be

_WORKS = frozenset(
    "album book comedy drama film game movie novel opera play poem series show single sitcom song".split()
)
_BODIES = frozenset("band club company group label magazine newspaper station team".split())
# "Ann was a late wife" lacks the words that say whose.
_RELATIVE = frozenset(
    """fellow future late new next old only other own previous same then young brother daughter father friend husband
    mother partner rival sister son wife""".split()
)
_PARTICLES = frozenset("de van von der la".split())


def label(clause: Clause) -> Iterator[Split]:
    """ "It was found by the German chemist Otto Hahn." gives "Otto Hahn was a German chemist." """
    for noun in clause.words[1:-1] if not has_condition(clause.words) else ():
        is_kind = noun.lemma in _WORKS | _BODIES
        if noun.tag != "NN" or not noun.text.islower() or noun.glued or not (is_kind or is_person(noun)):
            continue
        name, words = _name_after(clause, noun), _label_of(clause, noun)
        if not name or not words or (size(words[words[0].tag in ("DT", "PRP$") :]) < 2 and not _is_trade(noun)):
            continue
        if words[0].tag != "PRP$" and any(word.lower in _RELATIVE for word in words):
            continue
        if not is_kind and (len(name) < 2 or name[-1].entity not in ("", "PERSON")):
            continue
        if whole := statement(clause, clause.words):
            first = _without(whole, words, name)
            verb = be(is_story(clause.words) and noun.lemma not in _WORKS)
            *before, last = flat(name)
            yield Split(
                "appositive", first, Clause(verb, before, last.under_root("nsubj"), verb, _as_complement(words))
            )


def _is_trade(noun: Word) -> bool:
    """ "guitarist" says enough alone, and "star" or "captain" does not."""
    return noun.lower.endswith(("ist", "ian", "actor", "actress", "author", "poet", "singer", "painter", "composer"))


def _name_after(clause: Clause, noun: Word) -> Words:
    """A title in quotation marks, or a name after which the noun phrase ends."""
    start = end = noun.at + 1
    if clause.lower(start) in ('"', "“"):
        end += 1
        while not clause.can_cut(end):
            end += 1
        is_title = end > start + 2 and clause.lower(end - 1) in ('"', "”") and clause.words[start + 1].text[0].isupper()
        return clause.words[start:end] if is_title and not clause.tag(end).startswith(("NN", "CC")) else []
    while end < len(clause) and (is_name(clause.words[end]) or (end > start and clause.lower(end) in _PARTICLES)):
        end += 1
    is_open = clause.tag(end).startswith(("NN", "POS", "CD")) or clause.lower(end) == "of" or not clause.can_cut(end)
    is_open |= end < len(clause) and clause.words[end].text[0].isupper()
    is_shared = clause.lower(end) in ("and", ",") and clause.tag(end + 1) == "NNP"
    return [] if is_open or is_shared else clause.words[start:end]


def _label_of(clause: Clause, noun: Word) -> Words:
    start = noun.at
    while clause.tag(start - 1).startswith(("NN", "JJ", "CD")) and clause.can_cut(start - 1):
        start -= 1
    start -= clause.lower(start - 1) == "the" or clause.tag(start - 1) == "PRP$"
    words = clause.words[start : noun.at + 1]
    before = clause.words[start - 1] if start else None
    is_joined = before and before.tag == "CC" and clause.tag(start - 2) in ("NNP", "PRP")
    is_cut = before and not is_joined and (not before.tag.startswith(("IN", "TO", "V")) or before.dep == "amod")
    is_ranked = any(word.tag == "JJS" or word.lower in ("first", "second", "third", "last", "debut") for word in words)
    is_role = before and (before.lower == "as" or before.lemma == "be")
    has_stray = any(word.tag == "NNS" or (is_time(word) and word.tag != "CD") for word in words)
    return [] if is_cut or is_role or has_stray or (is_ranked and words[0].tag != "PRP$") else words


def _without(whole: Clause, words: Words, name: Words) -> Clause:
    """If the label held the subject, the name now does."""
    held = subject(whole.root)
    rest = [word for word in whole.words if not words[0].at <= word.at <= words[-1].at]
    is_lost = held not in rest
    return Clause(
        whole.root, [word.under_root("nsubj") if is_lost and word.at == name[0].at else word for word in rest]
    )


def _as_complement(words: Words) -> Words:
    if words[0].tag == "PRP$":
        return flat(words)
    rest = words[words[0].lower == "the" :]
    return [new(indefinite_article(rest[0])), *flat(rest)]
