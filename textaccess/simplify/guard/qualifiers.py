"""Words that limit a claim: duty, permission, conditions, order in time, and who says so."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from textaccess.simplify.guard.comparison import Comparison, Fault, phrases


class Qualifier(NamedTuple):
    kind: str
    marks: tuple[str, ...]  # a source with one of these needs one of these, or a stand-in, in the candidate
    stand_ins: tuple[str, ...]
    may_appear: bool = True  # whether a candidate may have a mark that its source gives no ground for
    may_drop: bool = False  # whether it may go when the user asks for deletion
    grounds: tuple[str, ...] = ()  # like a stand-in, these let a mark appear, but they do not let it go


_DUTY = """have to, has to, had to, need, needs, needed, required, requires, require, requirement, obliged,
    obligated, necessary, mandatory, responsible, ought"""
_SAYING = """said, says, say, stated, states, claim, claims, claimed, argue, argues, argued, believe, believes,
    believed, alleged, allegedly, reportedly, supposedly"""
_ATTRIBUTION = Qualifier(
    "attribution",
    phrases(f"according to, {_SAYING}".replace("states, ", "")),
    phrases("""states, state, told, tells, think, thinks, thought, wrote, writes, reported, reports, report,
        suggest, suggests, suggested, shows, show, per, by, called, saying, may, might"""),
    may_drop=True,
)
_QUALIFIERS = (
    Qualifier("duty", ("must",), phrases(f"shall, {_DUTY}"), may_appear=False),
    Qualifier("duty", ("shall",), phrases(f"must, will, can not, may not, {_DUTY}")),
    Qualifier("duty", ("should",), phrases(f"must, shall, if, recommended, advised, {_DUTY}"), may_appear=False),
    Qualifier("duty", phrases("required to, obliged to, obligated to"), phrases(f"must, shall, {_DUTY}")),
    Qualifier(
        "possibility",
        phrases("may, might, possibly, perhaps, probably"),
        phrases("can, could, maybe, possible, likely, allowed, sometimes, must not, potentially"),
        may_appear=False,
    ),
    Qualifier(
        "condition",
        phrases("if, provided that, in the event, as long as, on condition"),
        phrases("when, whether, should, in case, unless"),
        may_appear=False,
    ),
    Qualifier(
        "duty",
        phrases("not have to, not need to"),
        phrases("need not, not required, not obliged, not necessary"),
        may_appear=False,
    ),
    Qualifier("duty", ("need not",), phrases("not have to, not need to, not required, not necessary, no need")),
    Qualifier("condition", ("otherwise",), phrases("or, if not, also, other")),
    Qualifier("condition", ("unless",), phrases("except if, except when"), may_appear=False),
    Qualifier("condition", phrases("except, excluding, other than"), phrases("but, apart from, besides, exception")),
    Qualifier("condition", ("until",), phrases("till, up to")),
    Qualifier("condition", phrases("only if, only when, only be, only for, only with"), phrases("only, just")),
    Qualifier(
        "order",
        phrases("before, prior to"),
        phrases("until, earlier, first, then, ahead"),
        may_appear=False,
        may_drop=True,
        grounds=phrases("""prior, previous, previously, former, formerly, beforehand, preceding, preceded, precede,
            precedes, predate, predates, pre, advance, already, once, originally"""),
    ),
    _ATTRIBUTION,
)  # fmt: skip
# The sentence before such a one would seem to hold always.
_DETACHED_CONDITION = re.compile(
    r" \. (?:this|that|these|it) (?:is|are|was|were) (?:only |even |so |true )*(?:if|unless|as long as|provided that) "
)


def check_qualifiers(pair: Comparison) -> Iterator[Fault]:
    if _DETACHED_CONDITION.search(pair.candidate.spaced) and not _DETACHED_CONDITION.search(pair.source.spaced):
        yield Fault("condition", "is split off from what it limits")
    for qualifier in _QUALIFIERS:
        old, new = pair.source.has_any(qualifier.marks), pair.candidate.has_any(qualifier.marks)
        grounds = qualifier.stand_ins + qualifier.grounds
        if old and not new and not pair.candidate.has_any(qualifier.stand_ins):
            yield Fault(qualifier.kind, f"loses {old!r}", qualifier.may_drop or _clause_is_gone(pair, qualifier, old))
        elif new and not old and not qualifier.may_appear and not pair.source.has_any(grounds):
            yield Fault(qualifier.kind, f"adds {new!r}")
    # In "According to A, B said that...", neither can stand for the other.
    speakers = [mark for mark in _ATTRIBUTION.marks if f" {mark} " in pair.source.spaced]
    if (
        speakers[1:]
        and sum(f" {mark} " in pair.candidate.spaced for mark in _ATTRIBUTION.marks + _ATTRIBUTION.stand_ins) == 1
    ):
        lost = next(mark for mark in speakers if f" {mark} " not in pair.candidate.spaced)
        yield Fault("attribution", f"loses {lost!r}", dropped=True)


def _clause_is_gone(pair: Comparison, qualifier: Qualifier, mark: str) -> bool:
    """A "must" may be deleted with its verb. A condition may not: the rest would then hold always."""
    source = pair.source
    start = source.lower.index(mark.split()[0]) + len(mark.split())
    verbs = [source.lower[at] for at in range(start, len(source.lower)) if source.is_content[at]]
    return qualifier.kind != "condition" and pair.candidate.words.isdisjoint(verbs[:2])
