"""Semicolons, colons and dashes."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import has_condition, is_command, is_noun, is_past, is_statement, size
from textaccess.simplify.edits.mentions import pronoun
from textaccess.simplify.edits.shallow import flat_statement
from textaccess.simplify.edits.splits.split import Split, moved
from textaccess.simplify.edits.supplements import word_before
from textaccess.simplify.edits.tree import DASHES, Clause, Word, Words
from textaccess.simplify.edits.verbs import be


def punctuated(clause: Clause) -> Iterator[Split]:
    marks = [word for word in clause.words if word.is_break and word.text != ","]
    for mark in marks:
        # A pair of dashes is a bracket, and semicolons after a colon part the items of a list.
        is_paired = mark.text in DASHES and sum(each.text in DASHES for each in marks) > 1
        if is_paired or (mark.text == ";" and any(each.text == ":" for each in marks)):
            continue
        left, right = clause.words[: mark.at], clause.words[mark.at + 1 :]
        right = right[right[0].lower == "and" :]
        first = _sentence(clause, left, by_tags=mark.text == ";")
        if not first or not right or right[0].lower in ("or", "nor"):
            continue
        if has_condition(left[: first.root.at]) and right[0].lower not in ("if", "otherwise"):
            continue
        second = _sentence(clause, right, by_tags=mark.text == ";")
        if second and mark.text == ";":
            yield Split("semicolon", first, second, clause.words[mark.at :])
        elif second and is_statement(second.root):
            # "She told them: ..." leads into what follows.
            if size(left) > 5 and not any(word.tag.startswith("VB") for word in left[-2:]):
                yield Split("colon", first, second)
        elif len(marks) == 1 and (second := _list(clause, mark, right, is_past(first.root))):
            yield Split("colon", first, second)


def _sentence(clause: Clause, words: Words, by_tags: bool) -> Clause | None:
    top = clause.top(words[words[0].lower == "but" :])
    if top and (is_statement(top) or is_command(top)):
        return Clause(top, words)
    return flat_statement(words) if by_tags else None


def _list(clause: Clause, mark: Word, items: Words, past: bool) -> Clause | None:
    """ "It has two parts: a head and a tail." gives "These are a head and a tail." """
    first = clause.top(items)
    if not first or not is_noun(first) or not first.child("conj") or any(w.lower == "following" for w in clause.words):
        return None
    is_counted = any(word.tag == "NNS" and word.child("nummod") for word in clause.words[: mark.at])
    if not is_counted and word_before(clause, mark.at).tag != "NNS":
        return None
    link = be(past, plural=True)
    return Clause(link, pronoun("these"), link, moved(items))
