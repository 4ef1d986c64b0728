"""Score a converted model on the held-out sentences, as `ta simplify` would run it, and search its controls."""

from collections import defaultdict
from pathlib import Path
from statistics import mean

from textaccess.metrics.sari import corpus_sari
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.engine import Engine
from textaccess.simplify.job import Job
from textaccess.simplify.levels import DELETION_BELOW, softened
from textaccess.simplify.rewriting import Rewriter
from textaccess.simplify.tokens import STEP, Controls, quantize

from ..progress import log
from .dataset import Grouped

START = {"nb_chars": 0.95, "lev_sim": 0.7, "word_rank": 0.85}
CONDITIONS = {"faithful": 1.0, "agreement": 1.0}
RANGES = {"lev_sim": (0.4, 0.95), "word_rank": (0.6, 1.0), "nb_chars": (DELETION_BELOW, 1.1)}
# A step must gain this much SARI. Less is noise, and bolder controls cost retries and mistakes.
MIN_GAIN = 0.05


class Tuner:
    def __init__(self, folder: Path, held_out: Grouped, conditions: Controls, device: str, threads: int | None) -> None:
        engine, codec = Engine(folder, device, threads), Codec(folder / SENTENCEPIECE_FILE)
        self._rewriter = Rewriter(engine, codec, conditions)
        self._held_out = held_out

    def scores(self, controls: Controls) -> dict[str, float]:
        """SARI with the guard on, against each corpus's references."""
        jobs = [Job(source, controls, {}, may_delete=False) for source in self._held_out]
        self._rewriter.rewrite(jobs)
        columns: dict[str, tuple[list, list, list]] = defaultdict(lambda: ([], [], []))
        for job in jobs:
            for corpus, references in self._held_out[job.source].items():
                for column, value in zip(columns[corpus], (job.source, job.text, references), strict=True):
                    column.append(value)
        # A corpus that holds only a few of the sentences would add noise.
        most = max(len(own[0]) for own in columns.values())
        return {corpus: round(corpus_sari(*own).sari, 2) for corpus, own in columns.items() if 5 * len(own[0]) >= most}

    def sari(self, controls: Controls) -> float:
        scores = self.scores(controls)
        log.info("SARI with %s: %s", controls, scores)
        return mean(scores.values())

    def search(self) -> Controls:
        """Climb one control at a time, a step at a time."""
        best, best_score = START, self.sari(START)
        tried = [best]
        improved = True
        while improved:
            improved = False
            for name, (lowest, highest) in RANGES.items():
                for step in (-STEP, STEP):
                    while (trial := {**best, name: quantize(best[name] + step)}) not in tried:
                        tried.append(trial)
                        if lowest <= trial[name] <= highest and (score := self.sari(trial)) > best_score + MIN_GAIN:
                            best, best_score, improved = trial, score, True
        return best


def levels_around(standard: Controls) -> dict[str, Controls]:
    """No level is short enough to count as asking for deletion."""
    strong = {name: quantize(max(value - 2 * STEP, RANGES[name][0])) for name, value in standard.items()}
    return {"light": softened(standard, 0.5), "standard": standard, "strong": strong}
