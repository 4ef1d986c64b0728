"""Rewrite sentences: generate, check and mend, retry with a beam or gentler controls, and at last keep the source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from rapidfuzz.distance import Indel

from textaccess.simplify.caution import needs_care
from textaccess.simplify.codec import Codec, Hidden
from textaccess.simplify.engine import Engine, Output, Queue
from textaccess.simplify.guard.comparison import Comparison, Fault
from textaccess.simplify.guard.grounding import ungrounded_words
from textaccess.simplify.job import Job
from textaccess.simplify.levels import BOLDER_TRY, TRIES, Try, softened, with_split
from textaccess.simplify.mending import Verdict, is_beyond_doubt, mended, without_idle_sentence
from textaccess.simplify.placeholders import PLACEHOLDER
from textaccess.simplify.protect import matched_spans
from textaccess.simplify.recombining import recombined, shared_edits
from textaccess.simplify.safe_edits import has_safe_split, with_safe_edits
from textaccess.simplify.spans import Span
from textaccess.simplify.styling import as_sentence, styled_like, with_names_respelled
from textaccess.simplify.tokens import Controls

MAX_SENTENCE_PIECES = 200

_UNENDING = Fault("cut off", "the output does not end")
_ALTERED = Fault("placeholder", "one is invented or altered")


@dataclass
class Attempts:
    """A job that the model can read, and what it has written for it."""

    job: Job
    hidden: Hidden
    protected: list[Span]
    is_cautious: bool
    tries: Sequence[Try] = TRIES
    candidates: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Rewriter:
    engine: Engine
    codec: Codec
    conditions: Controls  # what the model is always told, beside the user's controls
    guard: bool = True
    cautious: bool = False  # every sentence gets safe edits only, as rules always do
    keep: tuple[re.Pattern[str], ...] = ()

    def rewrite(self, jobs: Sequence[Job]) -> None:
        """Fill in each job's text, outcome and warnings."""
        queue: Queue[Attempts] = Queue(self.engine)

        def task(attempts: Attempts, this: Try) -> tuple[list[str], int]:
            return self._source_pieces(attempts, softened(attempts.job.controls, this.softening)), this.width

        prepared = list(filter(None, map(self.prepare, jobs)))
        if len(prepared) == 1 and not prepared[0].is_cautious and self.engine.workers > 1:
            # A second worker would stand idle, so a lone sentence's retries are made beforehand and remembered.
            list(self.engine.search(task(prepared[0], each) for each in TRIES[:3]))
        for attempts in prepared:
            queue.add(attempts, *task(attempts, attempts.tries[0]))
        for attempts, output in queue:
            self._judge(attempts, output)
            if attempts.tries:
                queue.add(attempts, *task(attempts, attempts.tries[0]))

    def draft(self, asked: Sequence[tuple[Attempts, Controls]]) -> None:
        """Add to each sentence's candidates, in order, what the model writes under the controls. None is judged."""
        for (attempts, _), texts in zip(asked, self.search(asked, 1), strict=True):
            attempts.candidates += texts

    def search(self, asked: Sequence[tuple[Attempts, Controls]], width: int) -> list[dict[str, float]]:
        """For each sentence, the rewrites that a beam finds, with their log probabilities. None is judged or kept."""
        outputs = dict(self.engine.search((self._source_pieces(*each), width) for each in asked))
        return [self._texts(attempts, outputs[index]) for index, (attempts, _) in enumerate(asked)]

    def faults(self, attempts: Attempts, text: str) -> list[Fault]:
        job = attempts.job
        faults = list(job.shape.faults(job.unmasked(job.source), job.unmasked(text)))
        return faults or (
            job.betrayals(text, list(attempts.hidden.originals.values()), self.keep) if self.guard else []
        )

    def safely_edited(self, attempts: Attempts, candidates: Sequence[str]) -> str:
        source = attempts.job.source
        return with_safe_edits(source, candidates, attempts.protected, lambda text: not self.faults(attempts, text))

    def prepare(self, job: Job) -> Attempts | None:
        job.accept(job.source)
        protected = self.codec.protected_spans(job.source, matched_spans(job.source, self.keep))
        text = as_sentence(job.source, protected)
        hidden = self.codec.hide(text, protected)
        if hidden is None:
            job.give_up("too long", f"the sentence has more than {len(self.codec.stand_ins)} protected spans")
        elif len(self.codec.encode(hidden.text)) > MAX_SENTENCE_PIECES:
            job.give_up("too long", f"the sentence has more than {MAX_SENTENCE_PIECES} word pieces")
        else:
            is_cautious = self.guard and not job.may_delete and (self.cautious or needs_care(job.unmasked(job.source)))
            return Attempts(job, hidden, protected, is_cautious or job.safe_edits_only)
        return None

    def _source_pieces(self, attempts: Attempts, controls: Controls) -> list[str]:
        job = attempts.job
        if not attempts.is_cautious or has_safe_split(job.source):
            controls = with_split(controls, job.unmasked(job.source))
        return self.codec.source_pieces(attempts.hidden, controls if job.may_delete else self.conditions | controls)

    def _texts(self, attempts: Attempts, output: Output) -> dict[str, float]:
        """Each text with its log probability. One that leaks a mark is refused even without the guard."""
        source, hidden = attempts.job.source, attempts.hidden
        texts: dict[str, float] = {}
        for pieces, likelihood in output:
            text = with_names_respelled(hidden.text, self.codec.decode(pieces).strip())
            if text and not self._leaks_marks(hidden, text):
                text = styled_like(source, text, hidden)
                texts.setdefault(without_idle_sentence(source, text) if self.guard else text, likelihood)
        return texts

    def _leaks_marks(self, hidden: Hidden, output: str) -> bool:
        return bool(
            any(word in output and word not in hidden.text for word in self.codec.stand_ins)
            or re.search(r"<\S*>|⁇", output)
            or PLACEHOLDER.search(output)
            or any(re.search(rf"{word}\w", output) for word in hidden.originals)
        )

    def _judge(self, attempts: Attempts, output: Output) -> None:
        """Finish the sentence with this output, or leave in `attempts.tries` what to try next."""
        job = attempts.job
        this, *attempts.tries = attempts.tries
        texts = list(self._texts(attempts, output))
        attempts.candidates += texts
        if texts and this.width == 1 and (attempts.is_cautious or texts[0].split() == job.source.split()):
            is_done = self._take_safe_edits(attempts) or this != TRIES[0] or job.safe_edits_only
            attempts.tries = [] if is_done else [BOLDER_TRY]
            if attempts.is_cautious and is_done and job.outcome == "unchanged":
                job.warnings.append("unchanged: it may have safe edits only, and none was found")
            return
        verdict = cache(partial(self.faults, attempts))
        if self._take_sound(job, texts, verdict):
            attempts.tries = []
            return
        faults = verdict(texts[0]) if texts else [_ALTERED if output else _UNENDING]
        job.warnings.append(f"rejected: {_reasons(faults)}")
        if attempts.is_cautious:
            attempts.tries = [each for each in attempts.tries if each.width == 1]
        if not attempts.tries:
            self._take_safe_edits(attempts)
            self._take_shared_edits(attempts)
            if job.outcome == "unchanged":
                job.give_up("kept", "no candidate passed the guard")

    def _take_sound(self, job: Job, texts: Sequence[str], verdict: Verdict) -> bool:
        """Take the first text that leaves no doubt, or else the first that mending makes pass."""
        for text in texts:
            if text != job.source and (is_beyond_doubt(job.source, text, verdict) if self.guard else not verdict(text)):
                job.accept(text)
                return True
        for written in texts if self.guard else ():
            if (text := mended(job.source, written, verdict)) != job.source and not verdict(text):
                if text != written:
                    job.warnings.append(f"mended: {_reasons(verdict(written))}")
                job.accept(text)
                return True
        return False

    def _take_shared_edits(self, attempts: Attempts) -> None:
        """An edit that two rejected candidates have alike is seldom what was wrong with them."""
        job = attempts.job

        def worth(text: str) -> float:
            is_sound = not self.faults(attempts, text) and not ungrounded_words(Comparison(job.source, text))
            return Indel.distance(job.source, text) if is_sound else -1

        shared = [] if attempts.is_cautious else shared_edits(job.source, attempts.candidates)
        if shared and (text := recombined(job.source, job.text, shared, worth)) != job.text:
            job.warnings.append("partial: the sound edits that two rejected candidates share were taken")
            job.accept(text)

    def _take_safe_edits(self, attempts: Attempts) -> bool:
        job = attempts.job
        if not (self.guard or job.safe_edits_only) or job.controls.get("lev_sim", 0) >= 1:
            return False
        text = self.safely_edited(attempts, attempts.candidates)
        if text == job.source:
            return False
        if text not in attempts.candidates:
            job.warnings.append("partial: only the edits known to be safe were taken")
        job.accept(text)
        return True


def _reasons(faults: Sequence[Fault]) -> str:
    return "; ".join(map(str, faults or [Fault("invention", "a new word stands for nothing")]))
