"""A closing "with" phrase that has a subject and a participle of its own."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import has_condition, has_modal, is_past, is_statement, size, subject, tensed
from textaccess.simplify.edits.mentions import phrase_is_plural
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Word, Words
from textaccess.simplify.edits.verbs import be, finite


def absolute(clause: Clause) -> Iterator[Split]:
    """ "..., with most of them living in towns" gives "Most of them live in towns." """
    root = clause.root
    for link in clause.words[root.at :]:
        if link.lower != "with" or clause.lower(link.at - 1) != "," or link.glued or not is_statement(root):
            continue
        words = clause.words[link.at + 1 :]
        verb = _participle(link, words)
        if verb and not has_modal(clause.words) and not has_condition(clause.words):
            spare, body = clause.words[link.at - 1 :], _with_tense(verb, words, is_past(root))
            if body:
                yield Split("participle", clause.without(spare), Clause(verb, body), spare)


def _participle(link: Word, words: Words) -> Word | None:
    """The one participle from which all the words hang."""
    verb = next((word for word in words if word.tag in ("VBG", "VBN") and subject(word)), None)
    if not verb or not (verb.head is link or link.head is verb) or verb.child("conj") or size(words) < 4:
        return None
    others = [word for word in words if word is not verb and not word.is_mark]
    has_partner = any(word.tag == "VBG" and word.dep in ("conj", "advcl") for word in others)
    return verb if not has_partner and all(verb in word.ancestors() for word in others) else None


def _with_tense(verb: Word, words: Words, past: bool) -> Words:
    carrier = tensed(verb)
    plural = bool(phrase_is_plural(words[: carrier.at - words[0].at]))
    if carrier.tag == "VBG":
        form = finite(carrier, past, plural)
        return [form if word is carrier else word for word in words] if form else []
    at = verb.at - words[0].at
    return [*words[:at], be(past, plural), *words[at:]] if carrier is verb else []
