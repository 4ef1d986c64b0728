"""Run every check on a candidate."""

from collections.abc import Callable, Iterable

from textaccess.simplify.guard.comparison import Comparison, Fault
from textaccess.simplify.guard.form import check_articles, check_repeats, check_whole, check_words
from textaccess.simplify.guard.grounding import check_grounding
from textaccess.simplify.guard.names import check_names, check_parties
from textaccess.simplify.guard.polarity import check_antonyms, check_choice, check_negation
from textaccess.simplify.guard.qualifiers import check_qualifiers
from textaccess.simplify.guard.quantities import check_quantities
from textaccess.simplify.guard.tense import check_tense

Check = Callable[[Comparison], Iterable[Fault]]

# People paraphrase more freely than a small model can be trusted to, so training pairs face only these.
FACT_CHECKS: tuple[Check, ...] = (
    check_quantities,
    check_names,
    check_negation,
    check_antonyms,
    check_parties,
    check_qualifiers,
    check_words,
    check_whole,
    check_repeats,
)
CHECKS = (*FACT_CHECKS, check_grounding, check_tense, check_articles, check_choice)


def find_faults(source: str, candidate: str, may_delete: bool = False, checks: Iterable[Check] = CHECKS) -> list[Fault]:
    """List the ways in which `candidate` betrays `source`. With `may_delete`, leaving things out is none."""
    if candidate == source:
        return []
    pair = Comparison(source, candidate)
    faults = (fault for check in checks for fault in check(pair))
    return list(dict.fromkeys(fault for fault in faults if not (may_delete and fault.dropped)))
