"""Dates of birth and other names, as brackets give them."""

import re
from collections.abc import Iterator

from textaccess.simplify.edits.grammar import is_name, is_past, is_statement, subject
from textaccess.simplify.edits.mentions import is_person, is_plural, subject_again
from textaccess.simplify.edits.splits.split import Split, moved
from textaccess.simplify.edits.tree import ASIDE, Clause, Word, Words, new
from textaccess.simplify.edits.verbs import be

_BORN = re.compile(r"\([,; ]*(born [^;()]*(?:\d|\d [^;()]*[A-Z]\w+))\)")
_OTHER_NAME = re.compile(
    r"\(((?:(?:also|often|sometimes|commonly|better) )+(?:known as|called|spelled|referred to as|abbreviated)"
    r" [^;()]+)\)"
)
_SHORT_NAME = re.compile(r"\((?:([A-Z]{2,6})|(?:or|also|aka) ((?!known|called|see|born)[^\W\d_][\w ,'-]+))\)")
_DATE = r"(?:\d\d? [A-Z][a-z]+,? |[A-Z][a-z]+ \d\d?, )?\d{4}"
_LIFE = re.compile(rf"\(({_DATE})[-–— ]+({_DATE})\)")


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


def _aside_of(clause: Clause, noun: Word) -> Word | None:
    """The bracket after a subject, or after the last word of its name."""
    asides = [word for word in clause.words[noun.at : clause.root.at] if word.tag == ASIDE and not word.glued]
    between = clause.words[noun.at + 1 : asides[0].at] if asides else []
    return asides[0] if asides and not any(word.text.islower() and word.lower != "of" for word in between) else None


def abbreviated(clause: Clause) -> Iterator[Split]:
    """ "The World Health Organization (WHO) met." gives "The WHO met. WHO stands for World Health Organization." """
    for aside in clause.words:
        letters = aside.text[1:-1]
        if aside.tag != ASIDE or aside.glued or not (letters.isupper() and letters.isalpha() and len(letters) > 2):
            continue
        name = _spelled_out(clause, aside.at, letters)
        if not name or clause.root in name or clause.lower(name[0].at - 1) in ("a", "an"):
            continue
        short = next(word for word in reversed(name) if word.head not in name).respelled(letters, "NNP")
        first = Clause(clause.root, clause.words[: name[0].at], short, clause.words[aside.at + 1 :])
        verb = new("stands", "VBZ")
        second = Clause(verb, new(letters, "NNP", "nsubj"), verb, "for", moved(name))
        yield Split("brackets", first, second, is_last_resort=True)


def _spelled_out(clause: Clause, end: int, letters: str) -> Words:
    for start in range(end - len(letters), max(end - len(letters) - 3, -1), -1):
        name = clause.words[start:end]
        initials = "".join(word.text[0] for word in name if word.lower not in ("of", "for", "and", "the"))
        if initials == letters and name[0].text[0].isupper() and clause.can_cut(start):
            return name
    return []
