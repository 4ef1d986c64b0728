"""Rewrite sentences: generate, check, retry with gentler controls, and at last keep the source."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from textaccess.simplify.codec import Codec, Hidden
from textaccess.simplify.engine import Engine
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.guard.comparison import Fault
from textaccess.simplify.levels import ADVANCE, RETREATS, softened, with_split
from textaccess.simplify.placeholders import PLACEHOLDER, unmask_entities
from textaccess.simplify.rules import is_rule
from textaccess.simplify.safe_edits import has_safe_split, with_safe_edits
from textaccess.simplify.spans import Span
from textaccess.simplify.styling import as_sentence, styled_like, with_names_respelled
from textaccess.simplify.tokens import Controls

MAX_SENTENCE_PIECES = 200


@dataclass
class Job:
    """One sentence on its way through the model."""

    source: str
    controls: Controls
    entities: Mapping[str, str]
    may_delete: bool
    text: str = ""
    outcome: str = "unchanged"
    warnings: list[str] = field(default_factory=list)

    def accept(self, text: str) -> None:
        self.text, self.outcome = text, "unchanged" if text == self.source else "simplified"

    def give_up(self, outcome: str, reason: str) -> None:
        self.text, self.outcome = self.source, outcome
        self.warnings.append(f"{outcome}: {reason}")

    def unmasked(self, text: str) -> str:
        return unmask_entities(text, self.entities) if self.entities else text


@dataclass
class _Attempts:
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
        pending = [attempts for job in jobs if (attempts := self._prepare(job))]
        while pending:
            outputs = self.engine.generate([self._source_pieces(attempts) for attempts in pending])
            for index, output in outputs:
                self._judge(pending[index], output)
            pending = [attempts for attempts in pending if attempts.retreats]

    def kept_spans(self, text: str) -> list[Span]:
        return [Span(*match.span(), "") for pattern in self.keep for match in pattern.finditer(text)]

    def _prepare(self, job: Job) -> _Attempts | None:
        job.accept(job.source)
        protected = self.codec.protected_spans(job.source, self.kept_spans(job.source))
        text = as_sentence(job.source, protected)
        hidden = self.codec.hide(text, protected)
        if hidden is None:
            job.give_up("too long", f"the sentence has more than {len(self.codec.stand_ins)} protected spans")
        elif len(self.codec.encode(hidden.text)) > MAX_SENTENCE_PIECES:
            job.give_up("too long", f"the sentence has more than {MAX_SENTENCE_PIECES} word pieces")
        else:
            is_cautious = self.guard and not job.may_delete and (self.cautious or is_rule(job.unmasked(text)))
            return _Attempts(job, hidden, protected, is_cautious)
        return None

    def _source_pieces(self, attempts: _Attempts) -> list[str]:
        job = attempts.job
        controls = softened(job.controls, attempts.retreats[0])
        if not attempts.is_cautious or has_safe_split(job.source):
            controls = with_split(controls, job.unmasked(job.source))
        return self.codec.source_pieces(attempts.hidden, controls if job.may_delete else self.conditions | controls)

    def _judge(self, attempts: _Attempts, pieces: list[str] | None) -> None:
        """Finish the sentence with this output, or leave in `attempts.retreats` what to try next."""
        job, hidden = attempts.job, attempts.hidden
        retreat, *attempts.retreats = attempts.retreats
        output = with_names_respelled(hidden.text, self.codec.decode(pieces or []).strip())
        faults = self._broken_output(hidden, output) if output else [Fault("cut off", "the output does not end")]
        if not faults:
            candidate = styled_like(job.source, output, hidden)
            attempts.candidates.append(candidate)
            if attempts.is_cautious or candidate.split() == job.source.split():
                attempts.retreats = [] if self._take_safe_edits(attempts) or retreat != 0 else [ADVANCE]
                if attempts.is_cautious and not attempts.retreats and job.outcome == "unchanged":
                    job.warnings.append("unchanged: it may have safe edits only, and none was found")
                return
            if not (faults := self._betrayals(job, hidden, output, candidate) if self.guard else []):
                job.accept(candidate)
                attempts.retreats = []
                return
        job.warnings.append(f"rejected: {'; '.join(map(str, faults))}")
        if not attempts.retreats and not self._take_safe_edits(attempts):
            job.give_up("kept", "no candidate passed the guard")

    def _take_safe_edits(self, attempts: _Attempts) -> bool:
        job = attempts.job
        if not self.guard or job.controls.get("lev_sim", 0) >= 1:
            return False

        def passes(text: str) -> bool:
            return not find_faults(job.unmasked(job.source), job.unmasked(text)) and not self._lost_terms(job, text)

        text = with_safe_edits(job.source, attempts.candidates, attempts.protected, passes)
        if text == job.source:
            return False
        if text not in attempts.candidates:
            job.warnings.append("partial: only the edits known to be safe were taken")
        job.accept(text)
        return True

    def _broken_output(self, hidden: Hidden, output: str) -> list[Fault]:
        """What is refused even without the guard: the model's own marks leaking into the text."""
        leaked = [word for word in self.codec.stand_ins if word in output and word not in hidden.text]
        leaked += re.findall(r"<\S*>|⁇", output) + [match[0] for match in PLACEHOLDER.finditer(output)]
        leaked += [word for word in hidden.originals if re.search(rf"{word}\w", output)]
        return [Fault("placeholder", "one is invented or altered")] if leaked else []

    def _betrayals(self, job: Job, hidden: Hidden, output: str, candidate: str) -> list[Fault]:
        faults = []
        for stand_in, original in hidden.originals.items():
            is_entity = original in job.entities
            extra = output.count(stand_in) - hidden.text.count(stand_in)
            # An entity, like any name, may be said once instead of twice.
            if extra > 1 or (extra < 0 and not (is_entity and (job.may_delete or stand_in in output))):
                faults.append(Fault("protected", f"{'repeats' if extra > 0 else 'loses'} {job.unmasked(original)}"))
        faults += [Fault("protected", f"loses {term}") for term in self._lost_terms(job, candidate)]
        return list(dict.fromkeys(faults)) or find_faults(
            job.unmasked(job.source), job.unmasked(candidate), job.may_delete
        )

    def _lost_terms(self, job: Job, candidate: str) -> list[str]:
        """A term that lies across the edge of a masked entity has no stand-in to protect it."""
        source, candidate = job.unmasked(job.source), job.unmasked(candidate)
        return [term for span in self.kept_spans(source) if (term := source[span.start : span.end]) not in candidate]
