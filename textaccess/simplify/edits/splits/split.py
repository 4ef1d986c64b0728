"""What a splitting rule yields."""

from collections.abc import Sequence
from typing import NamedTuple

from textaccess.simplify.edits.tree import Clause, Word, Words, new
from textaccess.simplify.edits.verbs import be


class Split(NamedTuple):
    rule: str
    first: Clause
    second: Clause
    spare: Sequence[Word] = ()  # the words that a deletion may take instead
    is_last_resort: bool = False  # it gains little, or leans on a part of the parse that is often wrong


def moved(words: Sequence[Word]) -> Words:
    """Hide the role that these words had, so that no rule moves them a second time."""
    keys = {word.key for word in words}
    return [word if word.head_key in keys else word.under_root("moved") for word in words]


def circumstance(kind: str, past: bool, words: Words) -> Clause:
    """A sentence for a phrase of one of the kinds that `adjunct_kind` tells."""
    if words[0].lower == "following":
        words = [words[0].respelled("after", "IN"), *words[1:]]
    is_deed = kind == "means" or words[0].lower == "to"
    return this_is(past and kind != "source", "done" if is_deed else "", words)


def this_is(past: bool, *rest: str | Sequence[Word]) -> Clause:
    return this_does(be(past).text, *rest)


def this_does(text: str, *rest: str | Sequence[Word]) -> Clause:
    """`text` is a verb in the past, or in the third person of the present."""
    verb = be(text == "was") if text in ("is", "was") else new(text, "VBZ" if text.endswith("s") else "VBD")
    parts = (part if isinstance(part, str) else moved(part) for part in rest)
    return Clause(verb, new("this", "DT", "nsubj"), verb, *parts)
