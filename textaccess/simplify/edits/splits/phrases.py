"""Examples, and phrases of time, cause, purpose and place."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import adjunct_kind, is_complete_without
from textaccess.simplify.edits.grammar import (
    has_condition,
    has_modal,
    has_negation,
    is_name,
    is_past,
    is_plain_fact,
    is_statement,
    main_verbs,
    size,
    subject,
)
from textaccess.simplify.edits.mentions import is_indefinite, is_person, pronoun
from textaccess.simplify.edits.splits.described import is_about_one_thing
from textaccess.simplify.edits.splits.split import Split, this_is
from textaccess.simplify.edits.supplements import fronted, set_off, word_before
from textaccess.simplify.edits.tree import Clause, new, trimmed
from textaccess.simplify.edits.verbs import be

_SEVERAL = frozenset("many several various numerous other some multiple variety number range".split())
_PLACES = frozenset("in on near within at".split())


def examples(clause: Clause) -> Iterator[Split]:
    if not is_statement(clause.root):
        return
    for link in clause.words:
        is_such_as = link.lower == "as" and clause.lower(link.at - 1) == "such"
        item = link.child("pobj")
        if not (is_such_as or link.lower == "including") or not item or not link.head:
            continue
        found = set_off(clause, link)
        words = found.words if found else clause.phrase(link)
        if not words or words[0].at != link.at - is_such_as or not (found or words[-1] is clause.words[-1]):
            continue
        gone = found.with_marks if found else words
        rest = clause.words[: words[0].at]
        noun, is_last = link.head, words[-1] is clause.words[-1]
        if has_condition(rest) or has_negation(rest) or not (is_last or noun is subject(clause.root)):
            continue
        # Without a comma, "drugs such as aspirin" limits "drugs". "many drugs such as aspirin" does not.
        is_open = any(word.lower in _SEVERAL for word in rest[-6:]) and is_plain_fact(rest)
        if (not found and is_such_as and not is_open) or (not found and not is_plain_fact(rest)):
            continue
        plural = noun.tag in ("NNS", "NNPS") or word_before(clause, words[0].at).tag in ("NNS", "NNPS")
        past = is_past(clause.root)
        verb = new(
            "included" if past else "include" if plural else "includes", "VBD" if past else "VBP", lemma="include"
        )
        listed = [
            word.under_root("moved") if word is item else word for word in clause.words[link.at + 1 : words[-1].at + 1]
        ]
        if (not plural and is_such_as) or listed[0].tag in ("IN", "CC", ","):
            continue
        second = Clause(verb, pronoun("these" if plural else "this"), verb, listed)
        yield Split("examples", clause.without(gone), second, gone)


def circumstances(clause: Clause) -> Iterator[Split]:
    """ "It opened in Rome in 1990." gives "It opened in Rome. This was in 1990." """
    root = clause.root
    if not is_statement(root) or len(main_verbs(clause)) > 1:
        return
    for head in root.all("prep", "advcl"):
        words = clause.phrase(head)
        kind = adjunct_kind(head, words)
        is_front = bool(fronted(clause, head))
        if not kind or not (is_front or words[-1] is clause.words[-1]):
            continue
        rest = trimmed(clause.words[len(words) :] if is_front else clause.words[: words[0].at])
        if size(rest) < 6 or not (is_front or is_complete_without(root, head)) or has_condition(clause.words):
            continue
        is_apart = is_front or clause.breaks_at(words[0].at - 1)
        if not is_plain_fact(rest) and not (is_apart and kind in ("cause", "contrast", "source")):
            continue
        if (kind == "time" and not is_past(root)) or (kind == "place" and not (is_past(root) and root.lemma != "be")):
            continue
        if not is_front and any(
            word.dep in ("ccomp", "relcl", "advcl", "xcomp", "acl", "pcomp") for word in rest[root.at :]
        ):
            continue
        second = this_is(is_past(root) and kind != "source", words)
        yield Split(
            "phrase", Clause(root, rest), second, is_last_resort=size(words) < 6 or kind in ("place", "purpose")
        )


def location(clause: Clause) -> Iterator[Split]:
    """ "Ulm is a city in the south of Germany." gives "Ulm is a city. It is in the south of Germany." """
    root = clause.root
    noun, kind = subject(root), root.child("attr")
    if not noun or not kind or not is_about_one_thing(clause) or is_person(kind) or not is_indefinite(kind):
        return
    link = clause.words[kind.at + 1] if kind.at + 1 < len(clause) else None
    if not link or link.lower not in _PLACES or len(main_verbs(clause)) > 1 or has_modal(clause.words):
        return
    words = clause.words[link.at :]
    if kind.lemma in _PLACE_NOUNS and is_plain_fact(clause.words[: link.at]) and any(map(is_name, words)):
        if size(words) > 5 and not any(word.tag.startswith("VB") or word.dep == "conj" for word in words):
            verb = be(is_past(root))
            moved = [word.under_root("moved") if word.head in (kind, root) else word for word in words]
            yield Split("phrase", clause.without(words), Clause(verb, pronoun("it"), verb, moved), is_last_resort=True)


_PLACE_NOUNS = frozenset(
    """city town village commune municipality district county region province suburb island river lake mountain park
    school college university station airport church building museum stadium settlement community parish""".split()
)
