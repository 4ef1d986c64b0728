"""Rewrite sentences: generate, check, retry with gentler controls, and at last keep the source."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from textaccess.simplify.codec import Codec, Hidden
from textaccess.simplify.engine import Engine
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.guard.comparison import Fault
from textaccess.simplify.guard.form import final_mark
from textaccess.simplify.levels import RETREATS, softened
from textaccess.simplify.placeholders import PLACEHOLDER, unmask_entities
from textaccess.simplify.spans import Span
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

    def give_up(self, outcome: str, reason: str) -> None:
        self.text, self.outcome = self.source, outcome
        self.warnings.append(f"{outcome}: {reason}")

    def unmasked(self, text: str) -> str:
        return unmask_entities(text, self.entities) if self.entities else text


@dataclass(frozen=True)
class Rewriter:
    engine: Engine
    codec: Codec
    conditions: Controls  # what the model is always told, beside the user's controls
    guard: bool = True
    keep: re.Pattern[str] | None = None

    def rewrite(self, jobs: Sequence[Job]) -> None:
        """Fill in each job's text, outcome and warnings."""
        pending = [(job, hidden) for job in jobs if (hidden := self._hide(job))]
        for retreat in RETREATS:
            sources = [self._source_pieces(job, hidden, retreat) for job, hidden in pending]
            outputs = self.engine.generate(sources)
            pending = [each for each, output in zip(pending, outputs, strict=True) if not self._accept(*each, output)]
        for job, _ in pending:
            job.give_up("kept", "no candidate passed the guard")

    def kept_spans(self, text: str) -> list[Span]:
        return [Span(*match.span(), "") for match in self.keep.finditer(text)] if self.keep else []

    def _hide(self, job: Job) -> Hidden | None:
        text = _as_sentence(job.source, self.codec.protected_spans(job.source, self.kept_spans(job.source)))
        hidden = self.codec.hide(text, self.codec.protected_spans(text, self.kept_spans(text)))
        if hidden is None:
            job.give_up("too long", f"the sentence has more than {len(self.codec.stand_ins)} protected spans")
        elif len(self.codec.encode(hidden.text)) > MAX_SENTENCE_PIECES:
            job.give_up("too long", f"the sentence has more than {MAX_SENTENCE_PIECES} word pieces")
        else:
            return hidden
        return None

    def _source_pieces(self, job: Job, hidden: Hidden, retreat: float) -> list[str]:
        conditions = {name: value for name, value in self.conditions.items() if not job.may_delete}
        return self.codec.source_pieces(hidden, {**conditions, **softened(job.controls, retreat)})

    def _accept(self, job: Job, hidden: Hidden, pieces: list[str] | None) -> bool:
        output = self.codec.decode(pieces or []).strip()
        faults = self._broken_output(hidden, output) if output else [Fault("cut off", "the output does not end")]
        if not faults:
            candidate = _styled_like(job.source, output, hidden)
            faults = self._betrayals(job, hidden, output, candidate) if self.guard else []
        if faults:
            job.warnings.append(f"rejected: {'; '.join(map(str, faults))}")
            return False
        is_same = candidate.split() == job.source.split()
        job.text, job.outcome = (job.source, "unchanged") if is_same else (candidate, "simplified")
        return True

    def _broken_output(self, hidden: Hidden, output: str) -> list[Fault]:
        """What is refused even without the guard: the model's own marks leaking into the text."""
        leaked = [word for word in self.codec.stand_ins if word in output and word not in hidden.text]
        leaked += re.findall(r"<\S*>|⁇", output) + [match[0] for match in PLACEHOLDER.finditer(output)]
        leaked += [word for word in hidden.originals if re.search(rf"{word}\w", output)]
        return [Fault("placeholder", "one is invented or altered")] if leaked else []

    def _betrayals(self, job: Job, hidden: Hidden, output: str, candidate: str) -> list[Fault]:
        source, candidate = job.unmasked(job.source), job.unmasked(candidate)
        faults = []
        for stand_in, original in hidden.originals.items():
            is_entity = original in job.entities
            extra = output.count(stand_in) - hidden.text.count(stand_in)
            # An entity, like any name, may be said once instead of twice.
            if extra > 1 or (extra < 0 and not (is_entity and (job.may_delete or stand_in in output))):
                faults.append(Fault("protected", f"{'repeats' if extra > 0 else 'loses'} {job.unmasked(original)}"))
        # A term can also lie across the edge of an entity.
        terms = (source[span.start : span.end] for span in self.kept_spans(source))
        faults += [Fault("protected", f"loses {term}") for term in terms if term not in candidate]
        return list(dict.fromkeys(faults)) or find_faults(source, candidate, job.may_delete)


def _as_sentence(text: str, protected: Sequence[Span]) -> str:
    """The model knows sentences that have a capital and a full stop."""
    if text[0].isascii() and text.split()[0].islower() and not (protected and protected[0].start == 0):
        text = text[0].upper() + text[1:]
    return text if final_mark(text) else text.removesuffix(",") + "."


def _styled_like(source: str, output: str, hidden: Hidden) -> str:
    """Undo `_as_sentence`, and put the protected spans back."""

    def lowered(word: re.Match[str]) -> str:
        return word[0] if word[0] in hidden.originals else word[0].lower()

    if source.islower():
        output = re.sub(r"\w+", lowered, output)
    elif source[0].islower() and output.split()[0] not in source.split():
        output = re.sub(r"^[A-Z][a-z]*\b", lowered, output)
    if not final_mark(source):
        output = output.removesuffix(".") + ("," if source.endswith(",") else "")
    elif source[-1] in ":;" and output.endswith("."):
        output = output[:-1] + source[-1]
    return hidden.restore(output)
