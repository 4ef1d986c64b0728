"""`--edit`: rules and the model offer candidates, the ranker orders them, and the model paraphrases the best."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textaccess.sentences import split_sentences
from textaccess.simplify.choosing.pool import Pool, draft
from textaccess.simplify.choosing.splitting import add_model_splits, split_doubt
from textaccess.simplify.choosing.wholeness import whole_texts
from textaccess.simplify.edits.candidate import NEURAL, Candidate
from textaccess.simplify.edits.ranker import Ranker
from textaccess.simplify.job import Job, Shape
from textaccess.simplify.tokens import Controls, within_range

# Where no rule cuts enough, the model gets these changes to its controls, one round after another.
_DELETION_ROUNDS: Sequence[Sequence[Controls]] = (
    [{}, {"nb_chars": -0.15, "lev_sim": -0.1}],
    [{"nb_chars": -0.3, "lev_sim": -0.25}],
)
# How much longer than was asked a deletion may be. A rule's is worth having even if it cuts less.
MODEL_SLACK = 0.1
RULE_SLACK = 0.15
# The parts of a split or a deletion are reworded, but not reshaped again.
_PARAPHRASE = Shape(splits=False, shortest=0.7, longest=1.1)


def ranked_edits(pools: Sequence[Pool], edit: str, ranker: Ranker) -> list[list[Candidate]]:
    """Each pool's candidates, best first. The model is asked only where the rules leave something to wish for."""
    ranked = _ranked(pools, edit, ranker)

    def help_with(ask_model: Callable[[list[Pool]], None]) -> None:
        wanting = [at for at, own in enumerate(ranked) if not own or _miss(pools[at], own[0], edit)]
        ask_model([pools[at] for at in wanting])
        for at, own in zip(wanting, _ranked([pools[at] for at in wanting], edit, ranker), strict=True):
            ranked[at] = own

    if edit != "auto" and any(pool.attempts.job.may_delete for pool in pools):
        for changes in _DELETION_ROUNDS:
            help_with(partial(_add_deletions, changes))
    if edit == "split":
        help_with(add_model_splits)
    return ranked


def _ranked(pools: Sequence[Pool], edit: str, ranker: Ranker) -> list[list[Candidate]]:
    def ordered(pool: Pool, candidates: list[Candidate]) -> list[Candidate]:
        scores = dict(zip(candidates, ranker.scores(pool.source, candidates), strict=True)) if candidates else {}
        # Rules err far less often than the model, so only `auto` lets it compete with them.
        is_second = {each: NEURAL in each.rules and edit != "auto" for each in candidates}
        return sorted(candidates, key=lambda each: (_miss(pool, each, edit), is_second[each], -scores[each]))

    return [ordered(*each) for each in zip(pools, whole_texts(pools, [pool.sound() for pool in pools]), strict=True)]


def _miss(pool: Pool, candidate: Candidate, edit: str) -> float:
    """How far a candidate is from doing just what was asked."""
    job = pool.attempts.job
    if job.may_delete:
        length = len(job.unmasked(candidate.text)) / len(job.unmasked(job.source))
        return max(0.0, length - job.controls["nb_chars"] - (MODEL_SLACK if NEURAL in candidate.rules else RULE_SLACK))
    return split_doubt(pool, candidate) if edit == "split" else 0.0


def _add_deletions(changes: Sequence[Controls], pools: Sequence[Pool]) -> None:
    jobs = [(pool, pool.attempts.job) for pool in pools]
    draft([(pool, _changed(job.controls, each)) for pool, job in jobs if job.may_delete for each in changes])


def _changed(controls: Controls, changes: Controls) -> Controls:
    return {name: within_range(name, value + changes.get(name, 0)) for name, value in controls.items()}


def paraphrased(chosen: Sequence[tuple[Pool, Candidate, Controls]], safe_edits_only: bool) -> list[Candidate]:
    """Reword each sentence of the candidates that kept the wording. Where the whole would then fail, it stays."""
    parts = [
        split_sentences(candidate.text) if NEURAL not in candidate.rules or candidate.text in pool.doubts else []
        for pool, candidate, _ in chosen
    ]
    jobs = [
        [
            # A part of a sentence that needs care needs it too, though it may not show.
            Job(
                part.rstrip(),
                controls,
                pool.attempts.job.entities,
                may_delete=False,
                shape=_PARAPHRASE,
                safe_edits_only=safe_edits_only or pool.attempts.is_cautious,
            )
            for part in own
        ]
        for (pool, _, controls), own in zip(chosen, parts, strict=True)
    ]
    if chosen:
        chosen[0][0].rewriter.rewrite([job for own in jobs for job in own])
    results = []
    for (pool, candidate, _), own_parts, own_jobs in zip(chosen, parts, jobs, strict=True):
        text = "".join(job.text + part[len(job.source) :] for part, job in zip(own_parts, own_jobs, strict=True))
        is_reworded = own_parts and text != candidate.text and pool.passes(text)
        rules = candidate.rules if NEURAL in candidate.rules else (*candidate.rules, NEURAL)
        results.append(replace(candidate, text=text, rules=rules) if is_reworded else candidate)
    return results
