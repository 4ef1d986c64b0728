"""A line cut into sentence jobs, and joined again once they are done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from textaccess.errors import UsageError
from textaccess.simplify.controls import measure_pairs
from textaccess.simplify.job import EDIT_SHAPES, Job
from textaccess.simplify.levels import EDIT_CONTROLS, asks_for_deletion, combine
from textaccess.simplify.masking import Masked
from textaccess.simplify.options import Request
from textaccess.simplify.placeholders import unmask_entities
from textaccess.simplify.prose import why_not_prose, why_not_sentence
from textaccess.simplify.protect import matched_spans, verbatim_spans
from textaccess.simplify.rewriting import Rewriter
from textaccess.simplify.segments import sentence_spans
from textaccess.simplify.spans import Span, replace_spans
from textaccess.simplify.tokens import CONTROL_NAMES, Controls, parse_tokens, split_control_tokens

# The outcome of a line is the first of these that one of its sentences has.
_OUTCOMES = ("simplified", "kept", "too long", "unchanged", "skipped")


@dataclass(frozen=True)
class Simplification:
    """One line's result. `outcome` is simplified, kept, too long, unchanged or skipped.

    `rules` names what made an edit, and `alternatives` holds the next best texts that `nbest` asks for.
    """

    source: str
    text: str
    controls: Controls
    outcome: str
    warnings: list[str]
    _entities: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    rules: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()

    def achieved(self) -> Controls:
        """Measure the controls that were asked for. `dep_depth` needs spaCy's model."""
        source, text = (
            unmask_entities(side, self._entities) if self._entities else side for side in (self.source, self.text)
        )
        return {name: round(value, 2) for name, value in measure_pairs([(source, text)], self.controls)[0].items()}


class LineOfJobs:
    def __init__(self, masked: Masked, level: Controls, request: Request, rewriter: Rewriter) -> None:
        tokens, self._text = split_control_tokens(masked.text)
        self._request, self._entities = request, masked.entities
        whole = self._whole_job(request.asked | parse_tokens(tokens), level, rewriter)
        # A split is shown by the text, and is no control of the user's.
        shown = {name: value for name, value in whole.controls.items() if name in CONTROL_NAMES}
        self._controls = whole.targets if request.strict or request.grade is not None else shown
        self._spans: list[Span] = []
        self.jobs: list[Job] = []
        self._reason = why_not_prose(whole.unmasked(self._text))
        if not self._reason:
            unbreakable = [*verbatim_spans(self._text), *matched_spans(self._text, rewriter.keep)]
            self._spans = list(sentence_spans(self._text, unbreakable))
        for span in self._spans:
            job = replace(whole, source=self._text[span.start : span.end], warnings=[])
            if reason := why_not_sentence(job.unmasked(job.source)):
                job.give_up("skipped", reason)
            self.jobs.append(job)

    def _whole_job(self, asked: Controls, level: Controls, rewriter: Rewriter) -> Job:
        request, edit = self._request, self._request.edit or "auto"
        request.check(asked)
        if unknown := [name for name in asked if not rewriter.codec.knows(name)]:
            raise UsageError(f"this model was not taught the control {CONTROL_NAMES[unknown[0]]}")
        controls = combine(level | EDIT_CONTROLS[edit], asked)
        targets = asked or {name: value for name, value in controls.items() if name in CONTROL_NAMES}
        return Job(
            self._text,
            controls,
            self._entities,
            may_delete=edit == "delete" or asks_for_deletion(asked),
            shape=EDIT_SHAPES[edit],
            targets=targets if request.grade is None else {"grade": request.grade},
        )

    def result(self, unmask: bool) -> Simplification:
        texts, entities = [self._text, *self._texts()], self._entities
        if unmask and entities:
            texts, entities = [unmask_entities(text, entities) for text in texts], {}
        warnings = [f"skipped: {self._reason}"] if self._reason else []
        for number, job in enumerate(self.jobs, 1):
            warnings += [f"{warning} (sentence {number})" if self.jobs[1:] else warning for warning in job.warnings]
        outcome = min((job.outcome for job in self.jobs), key=_OUTCOMES.index, default="skipped")
        rules = tuple(rule for job in self.jobs for rule in job.rules) if self._request.edit else ()
        return Simplification(
            texts[0], texts[1], dict(self._controls), outcome, warnings, entities, rules, tuple(texts[2:])
        )

    def _texts(self) -> list[str]:
        """The best text, and then the line with each sentence's second best, third best and so on."""
        ranked = [[job.text, *job.runners_up][: self._request.nbest or 1] for job in self.jobs]
        places = range(max(map(len, ranked), default=1))
        return [self._joined([own[place if place < len(own) else 0] for own in ranked]) for place in places]

    def _joined(self, sentences: Sequence[str]) -> str:
        remaining = iter(sentences)
        return replace_spans(self._text, self._spans, lambda *_: next(remaining))
