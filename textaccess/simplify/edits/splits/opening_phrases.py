"""A phrase before the subject that sets the scene. It moves to a sentence after the main one."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import adjunct_kind
from textaccess.simplify.edits.grammar import (
    MIN_WORDS,
    has_condition,
    has_modal,
    has_negation,
    has_year,
    is_past,
    is_statement,
    is_time,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import is_person, is_plural, is_quantified, pronoun, subject_again
from textaccess.simplify.edits.splits.split import Split, circumstance, moved, this_is
from textaccess.simplify.edits.tree import Clause, Word, Words, new, trimmed
from textaccess.simplify.edits.verbs import have

_LINKING_NOUNS = frozenset(
    "addition fact reality contrast general particular turn short example case respect end time".split()
)


def opening_phrase(clause: Clause) -> Iterator[Split]:
    """ "After the war, she taught in Rome." gives "She taught in Rome. This was after the war." """
    root, noun = clause.root, subject(clause.root)
    if not is_statement(root) or not noun or is_quantified(noun) or has_condition(clause.words):
        return
    for head in root.all("prep", "advcl"):
        words = clause.phrase(head) if head.at < noun.at else []
        if size(words) < 2 or words[0].text.istitle() or any(word.is_break for word in words):
            continue
        before, end = clause.words[: words[0].at], words[-1].at + 1
        if any(word.tag[0] in "VW" or word.dep == "prep" for word in before) or clause.tag(words[0].at - 1) == "RB":
            continue
        rest = trimmed([*before, *clause.words[end + clause.breaks_at(end) :]])
        if size(rest) < MIN_WORDS or clause.lower(end + 1) in ("however", "though", "too"):
            continue
        if second := _setting(clause, noun, head, words, rest):
            yield Split("phrase", Clause(root, rest), second, is_last_resort=True)


def _setting(clause: Clause, noun: Word, head: Word, words: Words, rest: Words) -> Clause | None:
    root, kind = clause.root, adjunct_kind(head, words)
    past = is_past(root)
    if kind in ("cause", "contrast", "source"):
        return circumstance(kind, past, words)
    if has_negation(rest) or has_modal(root.children) or any(map(subject, root.all("conj"))):
        return None
    if kind == "time" and has_year(words):
        # "This" would be taken for the event with the other date.
        return None if has_year(rest) else circumstance(kind, past, words)
    has_figures = any(word.tag == "CD" and not is_time(word) for word in rest)
    if kind in ("purpose", "means") or (kind and past and not (kind == "place" and has_figures)):
        return circumstance(kind, past, words)
    item = head.child("pobj")
    if kind or item is None or head is not words[0] or item.lower in _LINKING_NOUNS:
        return None
    if head.lower == "with":
        return _measure(clause, noun, words)
    if head.lower == "since" and tensed(root).lemma == "have":
        verb = new("been", "VBN")
        return Clause(verb, pronoun("this"), new("has", "VBZ", "aux"), verb, "so", moved(words))
    if past and (head.lower in ("through", "under", "at") or (head.lower in ("by", "from") and is_time(item))):
        return this_is(True, words)
    return this_is(past, "the case", words) if _is_field(clause, item, words) and not has_figures else None


def _measure(clause: Clause, noun: Word, words: Words) -> Clause | None:
    """ "With 900 members, it is the largest club." gives "It has 900 members." """
    root, tags = clause.root, {word.tag[:2] for word in words}
    if root.lemma != "be" or not root.child("attr") or "CD" not in tags or "VB" in tags:
        return None
    verb, again = have(is_past(root), is_plural(noun)), subject_again(clause, noun)
    return Clause(verb, again, verb, moved(words[1:])) if again else None


def _is_field(clause: Clause, item: Word, words: Words) -> bool:
    """ "in biology" is one. "in memory of her", "in children" and "in cases where it rains" are not."""
    is_idiom = item.tag == "NN" and not item.child("det", "poss") and clause.lower(item.at + 1) in ("of", "to", "with")
    is_limit = is_person(item) or item.lower in ("people", "those") or any(word.tag[0] in "VW" for word in words)
    return words[0].lower in ("in", "throughout") and not is_idiom and not is_limit
