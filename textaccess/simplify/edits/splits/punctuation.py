"""Semicolons, colons and dashes, and what brackets say about a subject."""

import re
from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    conjuncts,
    has_condition,
    is_command,
    is_name,
    is_noun,
    is_past,
    is_statement,
    size,
    subject,
)
from textaccess.simplify.edits.mentions import is_person, is_plural, pronoun, subject_again
from textaccess.simplify.edits.shallow import flat_statement
from textaccess.simplify.edits.splits.split import Split, moved
from textaccess.simplify.edits.supplements import word_before
from textaccess.simplify.edits.tree import ASIDE, DASHES, Clause, Word, Words, new
from textaccess.simplify.edits.verbs import be

_BORN = re.compile(r"\([,; ]*(born [^;()]*(?:\d|\d [^;()]*[A-Z]\w+))\)")
_OTHER_NAME = re.compile(r"\(((?:(?:also|often|sometimes|commonly|better) )+(?:known as|called|spelled) [^;()]+)\)")
_SHORT_NAME = re.compile(r"\((?:([A-Z]{2,6})|(?:or|also|aka) ((?!known|called|see|born)[^\W\d_][\w ,'-]+))\)")
_DATE = r"(?:\d\d? [A-Z][a-z]+,? |[A-Z][a-z]+ \d\d?, )?\d{4}"
_LIFE = re.compile(rf"\(({_DATE})[-–— ]+({_DATE})\)")


def punctuated(clause: Clause) -> Iterator[Split]:
    marks = [word for word in clause.words if word.is_break and word.text != ","]
    for mark in marks:
        left, right = clause.words[: mark.at], clause.words[mark.at + 1 :]
        if mark.text in DASHES and sum(each.text in DASHES for each in marks) > 1:
            continue
        if mark.text == ";" and any(each.text == ":" for each in marks):
            continue
        right = right[right[0].lower == "and" :]
        if mark.text == ";" and not has_condition(left) and right and right[0].lower not in ("or", "nor"):
            sides = [_statement(clause, side) for side in (left, right)]
            if sides[0] and sides[1]:
                yield Split("semicolon", sides[0], sides[1], clause.words[mark.at :])
                continue
        one, other = clause.top(left), clause.top(right[1:] if right and right[0].lower == "but" else right)
        if not one or not other or not (is_statement(one) or is_command(one)) or right[0].lower in ("or", "nor"):
            continue
        if has_condition(left[: one.at]) and right[0].lower not in ("if", "otherwise"):
            continue
        if is_statement(other) or (is_command(other) and mark.text == ";"):
            # "He said: ..." and "The rule is this: ..." lead into what follows.
            if mark.text == ";" or (size(left) > 5 and not any(word.tag.startswith("VB") for word in left[-2:])):
                spare = clause.words[mark.at :] if mark.text == ";" else []
                rule = "semicolon" if mark.text == ";" else "colon"
                yield Split(rule, Clause(one, left), Clause(other, right), spare)
        elif is_noun(other) and len(marks) == 1 and (second := _list(clause, mark, other, one)):
            yield Split("colon", Clause(one, left), second)


def _statement(clause: Clause, words: Words) -> Clause | None:
    top = clause.top(words)
    return Clause(top, words) if top and is_statement(top) else flat_statement(words)


def _list(clause: Clause, mark: Word, first: Word, verb: Word) -> Clause | None:
    """ "It has two parts: a head and a tail." """
    counted = [word for word in clause.words[: mark.at] if word.tag == "NNS" and word.child("nummod")]
    last = word_before(clause, mark.at)
    if not conjuncts(first) or not (counted or last.tag == "NNS") or any(w.lower == "following" for w in clause.words):
        return None
    link = be(is_past(verb), plural=True)
    items = [word.under_root("attr") if word is first else word for word in clause.words[mark.at + 1 :]]
    return Clause(link, pronoun("these"), link, items)


def abbreviated(clause: Clause) -> Iterator[Split]:
    """ "The World Health Organization (WHO) met." gives "The WHO met. WHO stands for World Health Organization." """
    for aside in clause.words:
        letters = aside.text[1:-1]
        if aside.tag != ASIDE or aside.glued or not (letters.isupper() and letters.isalpha() and len(letters) > 2):
            continue
        for start in range(aside.at - len(letters), max(aside.at - len(letters) - 3, -1), -1):
            name = clause.words[start : aside.at]
            initials = "".join(word.text[0] for word in name if word.lower not in ("of", "for", "and", "the"))
            if initials == letters and name[0].text[0].isupper() and clause.can_cut(start) and clause.root not in name:
                head = next(word for word in reversed(name) if word.head not in name)
                if clause.lower(start - 1) not in ("a", "an") and not any(word.is_mark for word in name):
                    verb = new("stands", "VBZ")
                    first = Clause(
                        clause.root, clause.words[:start], head.respelled(letters, "NNP"), clause.words[aside.at + 1 :]
                    )
                    second = Clause(verb, new(letters, "NNP", "nsubj"), verb, "for", moved(name))
                    yield Split("brackets", first, second, is_last_resort=True)
                break


def _aside_of(clause: Clause, noun: Word) -> Word | None:
    """The bracket after a subject, or after the last word of its name."""
    asides = [word for word in clause.words[noun.at : clause.root.at] if word.tag == ASIDE and not word.glued]
    between = clause.words[noun.at + 1 : asides[0].at] if asides else []
    return asides[0] if asides and not any(word.text.islower() and word.lower != "of" for word in between) else None


def bracketed(clause: Clause) -> Iterator[Split]:
    noun = subject(clause.root)
    aside = _aside_of(clause, noun) if noun else None
    if not noun or not aside or not is_statement(clause.root):
        return
    kind, past, plural = clause.root.child("attr"), is_past(clause.root), is_plural(noun)
    again, is_last_resort = subject_again(clause, noun), False
    if match := _BORN.fullmatch(aside.text):
        verb, said = be(past=True, plural=plural), match[1]
    elif match := _OTHER_NAME.fullmatch(aside.text):
        verb, said = be(past, plural), match[1]
    elif (match := _SHORT_NAME.fullmatch(aside.text)) and kind and not is_person(kind):
        verb, said, is_last_resort = be(past, plural), f"also called {match[1] or match[2]}", True
    elif (match := _LIFE.fullmatch(aside.text)) and is_name(noun) and past and kind:
        years = int(match[2][-4:]) - int(match[1][-4:])
        if not 15 < years < 110 or not (is_person(kind) or noun.entity == "PERSON"):
            return
        verb, said = new("lived", "VBD", lemma="live"), f"from {match[1]} to {match[2]}"
    else:
        return
    if again:
        second = Clause(verb, again, verb, new(said))
        yield Split("brackets", clause.without([aside]), second, is_last_resort=is_last_resort)
