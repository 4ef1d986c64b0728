"""What a splitting rule yields."""

from collections.abc import Sequence
from typing import NamedTuple

from textaccess.simplify.edits.tree import Clause, Word, new
from textaccess.simplify.edits.verbs import be


class Split(NamedTuple):
    rule: str
    first: Clause
    second: Clause
    spare: Sequence[Word] = ()  # the words that a deletion may take instead
    is_last_resort: bool = False  # it gains little, or leans on a part of the parse that is often wrong


def this_is(past: bool, *rest: Word | str | Sequence[Word]) -> Clause:
    verb = be(past)
    return Clause(verb, new("this", "DT", "nsubj"), verb, *map(_loosened, rest))


def _loosened(part: Word | str | Sequence[Word]) -> Word | str | Sequence[Word]:
    """Hide the roles of the moved words, so that no rule moves them a second time."""
    if isinstance(part, Word | str):
        return part
    keys = {word.key for word in part}
    return [word if word.head_key in keys else word.under_root("moved") for word in part]
