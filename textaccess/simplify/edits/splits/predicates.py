"""What follows "X is a Y": where it is, and what it has."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import is_name, is_past, is_plain_fact, main_verbs, size, subject
from textaccess.simplify.edits.mentions import is_indefinite, is_person, is_plural, subject_again
from textaccess.simplify.edits.splits.described import is_about_one_thing
from textaccess.simplify.edits.splits.split import Split, moved
from textaccess.simplify.edits.supplements import tail_from
from textaccess.simplify.edits.tree import Clause, Word
from textaccess.simplify.edits.verbs import be, have

_PLACES = frozenset(
    """city town village commune municipality district county region province suburb island river lake mountain park
    school college university station airport church building museum stadium settlement community parish country
    state area neighborhood neighbourhood port castle valley range place""".split()
)
_RELATIONAL = frozenset(
    "term name word title symbol acronym abbreviation step factor issue problem success hit part role link".split()
)
_WORKS = frozenset("novel book film album song single game play opera series story poem painting comic".split())


def predicate(clause: Clause) -> Iterator[Split]:
    """ "Ulm is a city in the south of Germany." gives "Ulm is a city. It is in the south of Germany." """
    root = clause.root
    noun, kind = subject(root), root.child("attr")
    if not noun or not kind or root.lemma != "be" or len(main_verbs(clause)) > 1 or kind.child("conj"):
        return
    for link in clause.words[kind.at + 1 :]:
        words = tail_from(clause, link.at) if link.dep == "prep" else []
        rest = clause.words[: link.at]
        if size(words) < 4 or any(word.tag.startswith("VB") for word in rest[kind.at :]):
            continue
        if any(word.lower == "who" for word in words):
            continue
        is_apart = clause.breaks_at(link.at - 1)
        if not is_apart and not (is_about_one_thing(clause) and is_indefinite(kind) and is_plain_fact(rest)):
            continue
        verb, again = _verb(clause, noun, kind, link), subject_again(clause, noun)
        if (
            verb
            and again
            and (is_apart or link.at == kind.at + 1 or (link.lower == "with" and link.head in (root, kind)))
        ):
            second = Clause(verb, again, verb, moved(words[verb.lemma == "have" :]))
            yield Split("phrase", clause.without(words), second, is_last_resort=True)


def _verb(clause: Clause, noun: Word, kind: Word, link: Word) -> Word | None:
    past, plural, item = is_past(clause.root), is_plural(noun), link.child("pobj")
    if item is None:
        return None
    if link.lower == "with":
        has_own_verb = any(word.tag in ("VBG", "VBN") and word.dep != "amod" for word in clause.words[link.at :])
        return None if has_own_verb or is_name(item) or item.lower == "exception" else have(past, plural)
    is_placed = kind.lemma in _PLACES and link.lower in ("in", "on", "near", "within", "at", "off")
    is_credited = kind.lemma in _WORKS and link.lower in ("by", "about", "from")
    is_credited |= (
        not is_person(kind)
        and link.lower in ("for", "between", "in", "at")
        and is_name(item)
        and kind.lemma not in _RELATIONAL
    )
    return (
        be(past, plural)
        if is_placed or is_credited or (is_person(kind) and link.lower == "from" and is_name(item))
        else None
    )
