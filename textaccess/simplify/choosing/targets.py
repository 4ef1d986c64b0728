"""`--strict` and `--grade`: measure the candidates, and choose the nearest whole sentence."""

from collections.abc import Sequence
from statistics import mean

from textaccess.simplify.choosing.pool import Pool, draft
from textaccess.simplify.choosing.variations import corrected
from textaccess.simplify.choosing.wholeness import whole_texts
from textaccess.simplify.controls import measure_pairs
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.levels import softened
from textaccess.simplify.recombining import with_one_edit_less
from textaccess.simplify.tokens import Controls

# Half a step of a control. Nearer than this is as good as exact.
TOLERANCE = 0.025
# So many grades count as much as a whole unit of a ratio.
GRADE_SCALE = 20
# So much nearer must the source be, before it is preferred to a rewrite.
SOURCE_HANDICAP = 0.05
# Each second try: how far its other controls are softened, and how much of the first error it allows for.
CORRECTIONS = ((0.0, 1.0), (0.6, 0.5), (0.6, 1.5), (0.3, 2.0))
# A sentence that misses by this much gets these tries too.
FAR = 0.2
FAR_CORRECTIONS = ((0.2, -0.5), (0.4, -0.5), (0.4, 0.0), (0.55, -0.8), (0.75, 0.0))
# So many of a sentence's nearest candidates are parsed, beyond those that are asked for.
SPARE_CANDIDATES = 3

Measured = dict[str, Controls]


def nearest(pools: Sequence[Pool], targets: Sequence[Controls], count: int) -> list[list[Candidate]]:
    """For each pool, its `count` nearest candidates, best first. The source may be among them."""
    _correct_misses(pools, targets)
    offered = [_offered(pool) for pool in pools]
    measured = _measure(pools, targets, [[each.text for each in own] for own in offered])
    ranked = [
        sorted(own, key=lambda each: _cost(each, values[each.text], target))[: count + SPARE_CANDIDATES]
        for own, values, target in zip(offered, measured, targets, strict=True)
    ]
    return [own[:count] for own in whole_texts(pools, ranked)]


def _correct_misses(pools: Sequence[Pool], targets: Sequence[Controls]) -> None:
    """Where nothing is near yet, ask again, allowing for the error of the model's first answer."""
    firsts = [pool.attempts.candidates[:1] or [pool.source] for pool in pools]
    sound = [[each.text for each in pool.sound()] for pool in pools]
    measured = _measure(pools, targets, [[*first, *own] for first, own in zip(firsts, sound, strict=True)])
    draft(
        [
            (pool, corrected(softened(pool.attempts.job.controls, share), target, values[first], strength))
            for pool, target, values, (first,), own in zip(pools, targets, measured, firsts, sound, strict=True)
            if "grade" not in target
            for share, strength in _corrections(min((_distance(values[text], target) for text in own), default=FAR))
        ]
    )


def _corrections(miss: float) -> Sequence[tuple[float, float]]:
    return () if miss <= TOLERANCE else (*CORRECTIONS, *FAR_CORRECTIONS) if miss > FAR else CORRECTIONS


def _offered(pool: Pool) -> list[Candidate]:
    """In order of preference among equals: whole candidates, those with an edit taken back, and the source."""
    sound = pool.sound()
    texts = [text for each in sound if each not in pool.by_rule for text in with_one_edit_less(pool.source, each.text)]
    known = {pool.source, *(each.text for each in sound)}
    partial = [
        Candidate.neural(pool.source, text) for text in dict.fromkeys(texts) if text not in known and pool.passes(text)
    ]
    sound.sort(key=lambda each: each in pool.by_rule and not pool.attempts.job.may_delete)
    return [*sound, *partial, *([Candidate(pool.source, ())] if pool.passes(pool.source) else [])]


def _measure(pools: Sequence[Pool], targets: Sequence[Controls], texts: Sequence[Sequence[str]]) -> list[Measured]:
    """Each control is measured in one go, since parsing is fast only in batches."""
    measured: list[Measured] = [{text: {} for text in own} for own in texts]
    for name in dict.fromkeys(name for target in targets for name in target):
        rows = [(at, text) for at, own in enumerate(measured) if name in targets[at] for text in own]
        pairs = [
            (pools[at].attempts.job.unmasked(pools[at].source), pools[at].attempts.job.unmasked(text))
            for at, text in rows
        ]
        for (at, text), values in zip(rows, measure_pairs(pairs, [name]), strict=True):
            measured[at][text] |= values
    return measured


def _cost(candidate: Candidate, achieved: Controls, target: Controls) -> float:
    return max(_distance(achieved, target) + SOURCE_HANDICAP * (not candidate.rules), TOLERANCE)


def _distance(achieved: Controls, target: Controls) -> float:
    return mean(abs(achieved[name] - value) / (GRADE_SCALE if name == "grade" else 1) for name, value in target.items())
