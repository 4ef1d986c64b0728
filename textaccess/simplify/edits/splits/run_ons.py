"""Two statements that the tags show side by side, where the tree does not."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import RELATIVE_TAGS, has_condition, is_statement, main_verbs, size
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.splits.attributions import SAYING
from textaccess.simplify.edits.splits.coordination import CONNECTIVES
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Words, trimmed

_OPENERS = frozenset("it he she they this however".split())
_MAX_WORDS_BEFORE_VERB = 10


def misparsed(clause: Clause) -> Iterator[Split]:
    """Cut at an "and", "but" or "so" that the parser took to join something smaller."""
    joined = {verb.at for verb in main_verbs(clause)[1:] if is_statement(clause.root)}
    for word in clause.words[3:-3]:
        is_joint = word.lower == "but" or (word.lower in ("and", "so") and clause.lower(word.at - 1) == ",")
        if not is_joint or word.glued:
            continue
        left, right = trimmed(clause.words[: word.at]), trimmed(clause.words[word.at + 1 :])
        first, second = _first_statement(left), flat_statement(right)
        if not first or not second or any(each.lower in ("that", "according", "so") for each in left):
            continue
        is_new = joined.isdisjoint(each.at for each in right[: second.root.at + 4])
        if is_new and _can_open(right[: second.root.at]):
            second = Clause(second.root, CONNECTIVES[word.lower], second.words)
            yield Split("clauses", first, second, clause.words[len(left) :])


def spliced(clause: Clause) -> Iterator[Split]:
    """Cut at a comma that stands in for a full stop."""
    for comma in clause.words[4:-3]:
        if comma.text != "," or comma.glued or clause.lower(comma.at + 1) not in _OPENERS:
            continue
        left, right = clause.words[: comma.at], clause.words[comma.at + 1 :]
        first, second = _first_statement(left), flat_statement(right)
        if (
            not first
            or not second
            or size(right) < 7
            or second.root.at > 4
            or any(word.tag == "CC" for word in left[-4:])
        ):
            continue
        # "It rained, she said" is one statement, and so is "As it rained, she left".
        is_one = second.root.lemma in SAYING or any(word.lemma in SAYING or word.dep == "mark" for word in left)
        if not is_one and (left[0].tag not in ("IN", "WRB") or left[0].dep == "prep"):
            yield Split("clauses", first, second, clause.words[comma.at :])


def _first_statement(words: Words) -> Clause | None:
    is_in_list = any(word.is_break for word in words[-3:])
    return None if is_in_list or len(free_verbs(words)) > 1 or has_condition(words) else flat_statement(words)


def _can_open(words: Words) -> bool:
    """Whether the words before the second verb can begin a sentence."""
    if words[0].lower in ("that", "on", "as", "far") or words[0].tag in RELATIVE_TAGS or has_condition(words):
        return False
    may_be_list = any(word.is_break for word in words) and words[0].tag not in ("IN", "RB")
    return not may_be_list and len(words) <= _MAX_WORDS_BEFORE_VERB
