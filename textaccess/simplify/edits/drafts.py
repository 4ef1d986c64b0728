"""Combine splits and deletions into the sentences of candidates."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from textaccess.simplify.edits.deletions import Deletion
from textaccess.simplify.edits.grammar import MIN_WORDS, size, subject
from textaccess.simplify.edits.splits.finding import find_splits
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Words

MAX_SENTENCES = 4
MAX_COMBINED = 7
MIN_SHARE_LEFT = 0.25
LENGTH_STEPS = 20

_COORDINATING = ("verbs", "clauses", "semicolon")

# The sentences of a candidate, and the rules that made them.
Draft = tuple[Sequence[Words], tuple[str, ...]]


def split_drafts(splits: Sequence[Split]) -> Iterator[Draft]:
    """Breadth first, so that every single split comes before any double one."""
    queue: list[tuple[list[Clause], tuple[str, ...]]] = [
        ([split.first, split.second], (f"split:{split.rule}",)) for split in splits
    ]
    further: dict[Clause, list[Split]] = {}
    for clauses, rules in queue:
        yield [clause.words for clause in clauses], rules
        for at, clause in enumerate(clauses if len(clauses) < MAX_SENTENCES else ()):
            if clause not in further:
                further[clause] = [split for split in find_splits(clause) if not split.is_last_resort]
            for split in further[clause]:
                if at + 1 == len(clauses) or _may_come_between(split, clauses[at + 1]):
                    parts = [*clauses[:at], split.first, split.second, *clauses[at + 1 :]]
                    queue.append((parts, (*rules, f"split:{split.rule}")))


def _may_come_between(split: Split, following: Clause) -> bool:
    """A new sentence may not part "This" or "However" from what it points to."""
    if split.rule in _COORDINATING:
        noun = subject(following.root)
        return split.rule == "verbs" or not (noun and noun.key < 0)
    first = following.words[0]
    return first.key >= 0 and first.tag not in ("PRP", "PRP$", "RB") and first.lower not in ("this", "these")


def deletion_drafts(clause: Clause, deletions: Sequence[Deletion]) -> Iterator[Draft]:
    """The longest deletions alone, and then their simplest combination for each length, shortest first."""
    lengths = [len(word.text) + len(word.gap) for word in clause.words]
    longest = sorted(deletions, key=lambda each: -sum(lengths[at] for at in each.places))[:MAX_COMBINED]
    combined: dict[int, Draft] = {}
    for count in range(1, len(longest) + 1):
        for chosen in combinations(longest, count):
            gone = frozenset().union(*(each.places for each in chosen))
            if len(gone) < sum(len(each.places) for each in chosen):
                continue
            share = 1 - sum(lengths[at] for at in gone) / sum(lengths)
            words = [word for word in clause.words if word.at not in gone]
            if share < MIN_SHARE_LEFT or size(words) < MIN_WORDS:
                continue
            draft = [words], tuple(f"delete:{each.rule}" for each in chosen)
            if count == 1:
                yield draft
            else:
                combined.setdefault(round(share * LENGTH_STEPS), draft)
    yield from (combined[step] for step in sorted(combined))


def mixed_drafts(clause: Clause, splits: Sequence[Split], deletions: Sequence[Deletion]) -> Iterator[Draft]:
    for split in splits:
        yield from _remark_drafts(clause, split)
    for split in splits:
        sentences = (split.first, split.second)
        for deletion in deletions:
            # Any other deletion could take what the second sentence points to, or all that it says.
            is_safe = deletion.rule in ("brackets", "modifier") or (
                split.rule in _COORDINATING and deletion.places < {word.key for word in split.second.words}
            )
            parts = [[word for word in each.words if word.key not in deletion.places] for each in sentences]
            has_cores = all(deletion.places.isdisjoint((each.root.key, _subject_key(each))) for each in sentences)
            is_applied = sum(map(len, parts)) < sum(map(len, sentences))
            if is_safe and has_cores and is_applied and min(map(size, parts)) >= MIN_WORDS:
                yield parts, (f"split:{split.rule}", f"delete:{deletion.rule}")


def _remark_drafts(clause: Clause, split: Split) -> Iterator[Draft]:
    """What a relative clause says of the subject can stand for the whole sentence."""
    if split.rule != "relative" or _subject_key(split.second) != _subject_key(clause) or split.second.words[0].key:
        return
    yield [split.second.words], ("split:relative", "delete:main")
    for inner in find_splits(split.second)[:1]:
        if inner.rule == "verbs" and inner.spare:
            yield [inner.first.words, inner.second.words], ("split:relative", "split:verbs", "delete:main")
            yield [split.first.words, inner.first.words], ("split:relative", "delete:verbs")


def _subject_key(clause: Clause) -> int | None:
    noun = subject(clause.root)
    return noun.key if noun else None
