"""Try the rules from the surest down."""

from collections.abc import Callable, Iterator

from textaccess.simplify.edits.grammar import is_whole
from textaccess.simplify.edits.splits.by_tags.absolutes import with_participle
from textaccess.simplify.edits.splits.by_tags.afterthoughts import afterthought
from textaccess.simplify.edits.splits.by_tags.circumstances import circumstance
from textaccess.simplify.edits.splits.by_tags.clauses import closing_clause, opening_clause
from textaccess.simplify.edits.splits.by_tags.complements import complement
from textaccess.simplify.edits.splits.by_tags.dates import inner_date
from textaccess.simplify.edits.splits.by_tags.interruptions import interruption
from textaccess.simplify.edits.splits.by_tags.joints import joined
from textaccess.simplify.edits.splits.by_tags.labels import label
from textaccess.simplify.edits.splits.by_tags.openings import opening
from textaccess.simplify.edits.splits.by_tags.relatives import after_name
from textaccess.simplify.edits.splits.by_tags.series import long_list, twin_phrase
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause

_RULES: tuple[Callable[[Clause], Iterator[Split]], ...] = (
    interruption,
    opening_clause,
    closing_clause,
    joined,
    with_participle,
    complement,
    twin_phrase,
    opening,
    afterthought,
    after_name,
    inner_date,
    label,
    circumstance,
    long_list,
)


def splits_by_tags(clause: Clause) -> list[Split]:
    """The splits of the first rule that has any, since the ranker cannot see which rule is surer."""
    for rule in _RULES:
        if splits := [split for split in rule(clause) if is_whole(split.first) and is_whole(split.second)]:
            return splits
    return []
