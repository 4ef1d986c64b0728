"""Gather candidates for each sentence, put them in the order that the request calls for, and take the best."""

from collections.abc import Sequence
from dataclasses import replace

from textaccess.io.sources import PathLike
from textaccess.metrics.readability import fkgl
from textaccess.simplify.choosing.consensus import by_consensus
from textaccess.simplify.choosing.editing import paraphrased, ranked_edits
from textaccess.simplify.choosing.pool import Pool, add_rule_candidates, draft
from textaccess.simplify.choosing.targets import nearest
from textaccess.simplify.choosing.variations import CONTRASTING, NEARBY, variations
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.ranker import Ranker
from textaccess.simplify.job import Job
from textaccess.simplify.levels import combine
from textaccess.simplify.options import Request
from textaccess.simplify.rewriting import Rewriter
from textaccess.simplify.tokens import Controls

STRICT_CANDIDATES = 4
GRADE_CANDIDATES = 8
# The model often writes the same for two settings.
CANDIDATES_AN_ALTERNATIVE = 2
# So many sentences are worked on at once, which bounds the memory of their candidates.
CHUNK = 256
_NOTHING_FOUND = {"split": "no sound way to split it was found", "delete": "no sound way to shorten it was found"}


def choose(rewriter: Rewriter, jobs: Sequence[Job], request: Request, level: Controls, ranker: PathLike | None) -> None:
    """Fill in each job's text, outcome, warnings, rules and runners-up."""
    for start in range(0, len(jobs), CHUNK):
        prepared = filter(None, map(rewriter.prepare, jobs[start : start + CHUNK]))
        pools = [Pool(rewriter, attempts) for attempts in prepared if not _is_easy_enough(attempts.job, request)]
        if request.parses and request.edit != "paraphrase":
            add_rule_candidates(pools)
        if request.strict or request.grade is not None:
            _vary(pools, request, STRICT_CANDIDATES if request.grade is None else GRADE_CANDIDATES)
            ranked = nearest(pools, [pool.attempts.job.targets for pool in pools], request.nbest or 1)
        elif (request.candidates or 1) > 1 or request.edit in (None, "paraphrase"):
            _vary(pools, request, 1, level)
            ranked = [by_consensus(pool) for pool in pools]
        else:
            ranked = _edited(pools, request, level, Ranker(ranker))
        for pool, own in zip(pools, ranked, strict=True):
            _take(pool.attempts.job, own, request)


def _is_easy_enough(job: Job, request: Request) -> bool:
    is_easy = request.grade is not None and not request.edit and fkgl([job.unmasked(job.source)]) <= request.grade
    if is_easy:
        job.warnings.append("unchanged: it is not above the grade")
    return is_easy


def _vary(pools: Sequence[Pool], request: Request, least: int, level: Controls | None = None) -> None:
    """Only a level's own controls are varied boldly. That would overrule an edit or a control that was asked for."""
    count = request.candidates or max(least, CANDIDATES_AN_ALTERNATIVE * (request.nbest or 0))

    def varied(controls: Controls) -> list[Controls]:
        return variations(controls, count, request.seed, CONTRASTING if controls == level else NEARBY)

    draft([(pool, each) for pool in pools for each in varied(pool.attempts.job.controls)])


def _edited(pools: Sequence[Pool], request: Request, level: Controls, ranker: Ranker) -> list[list[Candidate]]:
    edit = str(request.edit)
    if edit == "auto":
        _add_own_rewrites(pools)
    ranked = [own[: request.nbest or 1] for own in ranked_edits(pools, edit, ranker)]
    # A split or a deletion keeps the wording unless the user asks for other words. A deletion gets the safe edits.
    keeps_wording = edit != "auto" and request.asked.keys() <= {"nb_chars", "dep_depth"}
    if keeps_wording and edit == "split":
        return ranked
    chosen = []
    for pool, own in zip(pools, ranked, strict=True):
        wording = {
            name: value
            for name, value in pool.attempts.job.targets.items()
            if name in request.asked and name != "nb_chars"
        }
        chosen += [(pool, each, combine(level, wording) | {"nb_chars": 0.95, "split": 0.0}) for each in own]
    reworded = iter(paraphrased(chosen, safe_edits_only=keeps_wording))
    return [[next(reworded) for _ in own] for own in ranked]


def _add_own_rewrites(pools: Sequence[Pool]) -> None:
    """What the model would write if it worked alone, retries included."""
    alone = [replace(pool.attempts.job, warnings=[]) for pool in pools]
    if pools:
        pools[0].rewriter.rewrite(alone)
    for pool, job in zip(pools, alone, strict=True):
        pool.attempts.candidates.append(job.text)


def _take(job: Job, ranked: Sequence[Candidate], request: Request) -> None:
    if not ranked:
        job.give_up("kept", _NOTHING_FOUND.get(request.edit or "", "no candidate passed the guard"))
        return
    job.accept(ranked[0].text)
    job.rules, job.runners_up = ranked[0].rules, [each.text for each in ranked[1:]]
    if job.outcome == "unchanged":
        job.warnings.append("unchanged: no sound candidate is nearer to what was asked")
