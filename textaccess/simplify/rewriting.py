"""Rewrite sentences: generate, check, retry with gentler controls, and at last keep the source."""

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
from textaccess.simplify.levels import ADVANCE, RETREATS, softened, with_split
from textaccess.simplify.mending import mended
from textaccess.simplify.placeholders import PLACEHOLDER
from textaccess.simplify.protect import matched_spans
from textaccess.simplify.recombining import recombined, shared_edits
from textaccess.simplify.safe_edits import has_safe_split, with_safe_edits
from textaccess.simplify.spans import Span
from textaccess.simplify.styling import as_sentence, styled_like, with_names_respelled
from textaccess.simplify.tokens import Controls

MAX_SENTENCE_PIECES = 200


@dataclass
class Attempts:
    """A job that the model can read, and what it has written for it."""

    job: Job
    hidden: Hidden
    protected: list[Span]
    is_cautious: bool
    retreats: Sequence[float] = RETREATS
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

        def pieces(attempts: Attempts, retreat: float) -> list[str]:
            return self._source_pieces(attempts, softened(attempts.job.controls, retreat))

        def ask(attempts: Attempts) -> None:
            queue.add(attempts, pieces(attempts, attempts.retreats[0]))

        prepared = list(filter(None, map(self.prepare, jobs)))
        if len(prepared) == 1 and not prepared[0].is_cautious:
            # Two rows take little longer than one, so a lone sentence's retry is made beforehand and remembered.
            list(self.engine.generate([pieces(prepared[0], retreat) for retreat in RETREATS[:2]]))
        for attempts in prepared:
            ask(attempts)
        for attempts, output in queue:
            self._judge(attempts, output)
            if attempts.retreats:
                ask(attempts)

    def draft(self, asked: Sequence[tuple[Attempts, Controls]]) -> None:
        """Add to each sentence's candidates, in order, what the model writes under the controls. None is judged."""
        outputs = dict(self.engine.generate([self._source_pieces(*each) for each in asked]))
        for index, (attempts, _) in enumerate(asked):
            self._read(attempts, outputs[index])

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

    def _read(self, attempts: Attempts, pieces: Output) -> list[Fault]:
        """Make the output a candidate, unless it has a fault that is refused even without the guard."""
        hidden = attempts.hidden
        output = with_names_respelled(hidden.text, self.codec.decode(pieces or []).strip())
        if not output:
            return [Fault("cut off", "the output does not end")]
        if self._leaks_marks(hidden, output):
            return [Fault("placeholder", "one is invented or altered")]
        attempts.candidates.append(styled_like(attempts.job.source, output, hidden))
        return []

    def _leaks_marks(self, hidden: Hidden, output: str) -> bool:
        return bool(
            any(word in output and word not in hidden.text for word in self.codec.stand_ins)
            or re.search(r"<\S*>|⁇", output)
            or PLACEHOLDER.search(output)
            or any(re.search(rf"{word}\w", output) for word in hidden.originals)
        )

    def _judge(self, attempts: Attempts, pieces: Output) -> None:
        """Finish the sentence with this output, or leave in `attempts.retreats` what to try next."""
        job = attempts.job
        retreat, *attempts.retreats = attempts.retreats
        if not (faults := self._read(attempts, pieces)):
            candidate = attempts.candidates[-1]
            if attempts.is_cautious or candidate.split() == job.source.split():
                is_done = self._take_safe_edits(attempts) or retreat != 0 or job.safe_edits_only
                attempts.retreats = [] if is_done else [ADVANCE]
                if attempts.is_cautious and is_done and job.outcome == "unchanged":
                    job.warnings.append("unchanged: it may have safe edits only, and none was found")
                return
            verdict = cache(partial(self.faults, attempts))
            text = mended(job.source, candidate, verdict) if self.guard else candidate
            faults = verdict(candidate)
            if text != job.source and not verdict(text):
                if text != candidate:
                    job.warnings.append(f"mended: {'; '.join(map(str, faults)) or 'a new word stood for nothing'}")
                job.accept(text)
                attempts.retreats = []
                return
            faults = faults or [Fault("invention", "its only new word stands for nothing")]
        job.warnings.append(f"rejected: {'; '.join(map(str, faults))}")
        if not attempts.retreats:
            self._take_safe_edits(attempts)
            self._take_shared_edits(attempts)
            if job.outcome == "unchanged":
                job.give_up("kept", "no candidate passed the guard")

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
