"""Clauses of cause, contrast, time and purpose. Conditions are never split off."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import may_end_before
from textaccess.simplify.edits.grammar import (
    has_condition,
    has_modal,
    has_negation,
    is_finite,
    is_name,
    is_past,
    is_plain_fact,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import is_person, is_plural, pronoun
from textaccess.simplify.edits.splits.split import Split, moved, this_is
from textaccess.simplify.edits.supplements import fronted, tail_from
from textaccess.simplify.edits.tree import Clause, Word, Words, new, trimmed

CONTRAST = frozenset(("although", "though", "whereas", "even though"))
PERSONAL = frozenset("he she it they his her its their".split())


def adverbial(clause: Clause) -> Iterator[Split]:
    if not is_statement(clause.root):
        return
    for verb in clause.words:
        if verb.dep != "advcl" or not is_statement(verb) or not (words := clause.phrase(verb)):
            continue
        length = 2 if words[0].lower in ("even", "so") and words[1].lower in ("though", "that") else 1
        link, body = " ".join(word.lower for word in words[:length]), trimmed(words[length:])
        if any(word.is_break for word in body if word.at < verb.at) and link in ("after", "before", "since", "as"):
            continue
        if size(body) < 3 or body[0].dep == "mark" or words[length - 1].head is not verb:
            continue
        if verb.head is clause.root and fronted(clause, verb):
            split = _fronted(clause, verb, link, body)
        elif verb.at > main_verbs(clause)[-1].at and (tail := tail_from(clause, words[0].at)):
            split = _trailing(clause, verb, link, tail, trimmed(tail[length:]))
        else:
            continue
        if split:
            yield split


def _fronted(clause: Clause, verb: Word, link: str, body: Words) -> Split | None:
    root = clause.root
    main = trimmed(clause.words[body[-1].at + 1 :])
    is_story = is_past(verb) and is_past(root) and not has_modal(main) and not has_negation(main)
    if link in CONTRAST or (
        link == "while"
        and not is_past(verb)
        and tensed(verb).tag != "VBG"
        and verb.tag != "VBG"
        and _is_contrast(clause, verb)
    ):
        connective = "however ,"
    elif link == "because" or (link == "since" and tensed(root).lemma != "have"):
        connective = "so"
    elif link in ("while", "as") and is_past(verb) and is_past(root) and verb.lemma != "be" and not has_negation(body):
        connective = "meanwhile ,"
    elif link == "as" and (has_negation(body) or verb.lemma in ("be", "have")):
        connective = "so"
    elif link == "after" and is_story:
        connective = "after this ,"
    elif link == "when" and is_story:
        connective = "at that time ," if verb.lemma == "be" else "then"
    else:
        return None
    if main[0].lower in ("however", "yet", "then", "so", "still") or has_condition(body):
        return None
    spare = clause.words[: main[0].at]
    one, other = subject(verb), subject(root)
    if any(word.lower in PERSONAL for word in main) and not (one and one.tag == "PRP"):
        spare = []  # it names whom the main clause speaks of
    if one and other and one.lower in PERSONAL and other.tag not in ("PRP", "EX"):
        # "Although it is small, the town ..." names the town too late for two sentences.
        named = clause.phrase(other)
        if body[0] is not one or not named or named[0] is not main[0] or (one.lower == "they") != is_plural(other):
            return None
        if (
            one.tag != "PRP"
            or (one.lower == "it" and (verb.child("ccomp", "xcomp") or is_person(other)))
            or (one.lower in ("he", "she") and not (is_name(other) or is_person(other)))
            or any(word.is_break for word in named)
        ):
            return None
        body = [word.under_root("nsubj") if word is other else word for word in named] + body[1:]
        main = [one.under_root("nsubj"), *main[len(named) :]]
    elif any(word.lower in PERSONAL for word in body[:1]) and other and other.tag != "PRP":
        return None
    return Split("adverbial", Clause(verb, body), Clause(root, connective, main), spare)


def _is_contrast(clause: Clause, verb: Word) -> bool:
    """ "While the light is on, the door stays locked" is a condition. "While most are red, some are blue" is not."""
    marks = ("most", "some", "many", "others", "other", "not", "often", "generally", "usually", "still")
    return any(word.lower in marks for word in clause.words) and not any(word.lower == "you" for word in clause.words)


def _trailing(clause: Clause, verb: Word, link: str, words: Words, body: Words) -> Split | None:
    root, start = clause.root, words[0].at
    main = trimmed(clause.words[:start])
    has_comma = clause.breaks_at(start - 1)
    if has_condition(main) or (main[-1].tag in ("RB", "CC") and not has_comma) or size(main) < 4:
        return None
    if any(word.dep == "ccomp" and is_finite(word) for word in main) or any(
        word.lower == "and" and clause.lower(word.at - 1) == "," and word.head is verb for word in body
    ):
        return None
    first, spare = Clause(root, main), clause.words[len(main) :]
    if (
        verb.head not in main_verbs(clause)
        and not has_comma
        and (link not in ("after", "because") or (verb.head and is_finite(verb.head)))
    ):
        return None
    if link in CONTRAST:
        return Split("adverbial", first, Clause(verb, "however ,", body), spare)
    if link in ("while", "whilst") and has_comma and not (has_modal(main) and verb.tag == "VBG"):
        return Split("adverbial", first, Clause(verb, "meanwhile ,", body), spare)
    if has_negation(main) and not has_comma:
        return None
    is_cause = link == "because" or (link == "since" and tensed(root).lemma != "have")
    if is_cause or (link == "as" and has_comma and not is_past(verb) and verb.child("dobj", "attr", "acomp")):
        if any(word.lower == "only" for word in main):
            return None
        return Split("adverbial", first, this_is(is_past(root), "because", body), spare)
    if not is_plain_fact(main, may_rank=True) or not may_end_before(clause, start, "time"):
        return None
    if link == "so that" and has_modal(body):
        return Split("adverbial", first, this_is(is_past(root), words), spare)
    if link == "as" and is_past(root) and is_past(verb) and not has_modal(body):
        happened = new("happened", "VBD")
        return Split("adverbial", first, Clause(happened, pronoun("this"), happened, moved(words)), spare, True)
    if link in ("after", "before", "when", "while") and is_past(root) and is_past(verb):
        return Split("adverbial", first, this_is(True, words), spare, is_last_resort=not has_comma)
    return None
