"""The simplifier's Python interface."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypedDict, Unpack

from textaccess.errors import UsageError
from textaccess.io.batching import timed_batches
from textaccess.io.lines import Line, split_lines
from textaccess.io.sources import PathLike
from textaccess.models.lookup import load_model
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.controls import measure_pairs
from textaccess.simplify.documents.blocks import Block
from textaccess.simplify.documents.formats import read_blocks
from textaccess.simplify.engine import Engine
from textaccess.simplify.levels import LEVELS, asks_for_deletion, combine
from textaccess.simplify.masking import Masked, mask_batch
from textaccess.simplify.placeholders import unmask_entities
from textaccess.simplify.prose import why_not_prose, why_not_sentence
from textaccess.simplify.protect import term_pattern, verbatim_spans
from textaccess.simplify.rewriting import Job, Rewriter
from textaccess.simplify.segments import sentence_spans
from textaccess.simplify.spans import Span, replace_spans
from textaccess.simplify.taggers import load_tagger
from textaccess.simplify.tokens import (
    TOKEN_NAMES,
    Controls,
    checked_controls,
    parse_tokens,
    split_control_tokens,
)

BATCH_LINES = 1024
# The outcome of a line is the first of these that one of its sentences has.
_OUTCOMES = ("simplified", "kept", "too long", "unchanged", "skipped")


class Options(TypedDict, total=False):
    """The keyword arguments of `Simplifier`'s methods. They mean what `ta simplify`'s flags do."""

    nb_chars: float | None
    lev_sim: float | None
    word_rank: float | None
    dep_depth: float | None
    level: str
    keep: Iterable[str]
    ner: bool
    tagger: str
    guard: bool


@dataclass(frozen=True)
class Simplification:
    """One line's result. `outcome` is simplified, kept, too long, unchanged or skipped."""

    source: str
    text: str
    controls: Controls
    outcome: str
    warnings: list[str]
    _entities: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)

    def achieved(self) -> Controls:
        """Measure the controls that were asked for. `dep_depth` needs spaCy's model."""
        source, text = (
            unmask_entities(side, self._entities) if self._entities else side for side in (self.source, self.text)
        )
        return {name: round(value, 2) for name, value in measure_pairs([(source, text)], self.controls)[0].items()}


class Simplifier:
    """Simplifies English prose, a line at a time.

    `model` is a name, a folder or a Hugging Face id, and `device` is auto, cpu or cuda.
    Raises MissingError if either cannot be had.
    """

    def __init__(self, model: PathLike | None = None, device: str = "auto", threads: int | None = None) -> None:
        found = load_model(model, "simplifier")
        self._levels: dict[str, Controls] = found.setting("levels")
        self._rewriter = Rewriter(
            Engine(found.folder, device, threads),
            Codec(found.folder / SENTENCEPIECE_FILE, found.setting("stand_ins"), found.setting("controls")),
            found.setting("conditions"),
        )

    def simplify(self, text: str | Masked, **options: Unpack[Options]) -> Simplification:
        """Simplify one text. Control tokens that lead it are obeyed and removed."""
        return self.simplify_batch([text], **options)[0]

    def simplify_iterable(self, texts: Iterable[str | Masked], **options: Unpack[Options]) -> Iterator[Simplification]:
        """Simplify lazily and in order, with bounded memory. A slow source is answered as it goes."""
        options["keep"] = _terms(options)
        self.simplify_batch([], **options)  # bad options fail now, not at the first result
        batches = timed_batches(_not_a_string(texts), BATCH_LINES)
        return (result for batch in batches for result in self.simplify_batch(batch, **options))

    def simplify_batch(self, texts: Sequence[str | Masked], **options: Unpack[Options]) -> list[Simplification]:
        """Simplify many texts at once. Raises UsageError for a control out of range."""
        return self._simplify(texts, options, markup=None)

    def simplify_document(self, document: str, format: str = "text", **options: Unpack[Options]) -> str:
        """Simplify the prose of a `text` or `markdown` document, and leave all else as it is."""
        batches = self._simplify_blocks(split_lines([document.encode()], "the document"), format, options)
        lines = (
            line
            for batch in batches
            for block, result in batch
            for line in block.rewritten(result.text if result else None)
        )
        return b"".join(line.encoded(line.text) for line in lines).decode()

    def _simplify_blocks(
        self, lines: Iterable[Line], format: str, options: Options
    ) -> Iterator[list[tuple[Block, Simplification | None]]]:
        options = {**options, "keep": _terms(options)}
        blocks, markup = read_blocks(lines, format)
        for batch in timed_batches(blocks, BATCH_LINES, lambda block: sum(len(line.text) for line in block.lines)):
            # In a document, what looks like a control token is text.
            prose = [block for block in batch if block.prose and not split_control_tokens(block.prose)[0]]
            results = self._simplify([block.prose or "" for block in prose], options, markup)
            fitted = {id(block): _fitted(block, result) for block, result in zip(prose, results, strict=True)}
            yield [(block, fitted.get(id(block))) for block in batch]

    def _simplify(
        self, texts: Iterable[str | Masked], options: Options, markup: re.Pattern[str] | None
    ) -> list[Simplification]:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        if (level := options.get("level", "standard")) not in LEVELS:
            raise UsageError(f"there is no level {level!r}; choose from {', '.join(LEVELS)}")
        asked = checked_controls({name: options.get(name) for name in TOKEN_NAMES})  # type: ignore[misc]
        keep = tuple(filter(None, (term_pattern(_terms(options)), markup)))
        rewriter = replace(self._rewriter, guard=options.get("guard", True), cautious=level == "light", keep=keep)

        given = [text if isinstance(text, Masked) else Masked(text, {}) for text in _not_a_string(texts)]
        masked = _mask_where_bare(given, options.get("tagger", "spacy")) if options.get("ner") else given
        lines = [_Line(each, self._levels[level], asked, rewriter) for each in masked]
        rewriter.rewrite([job for line in lines for job in line.jobs if job.outcome != "skipped"])
        return [line.result(unmask=not before.entities) for line, before in zip(lines, given, strict=True)]


class _Line:
    """A line cut into sentence jobs, and joined again once they are done."""

    def __init__(self, masked: Masked, level: Controls, asked: Controls, rewriter: Rewriter) -> None:
        tokens, self._text = split_control_tokens(masked.text)
        asked = {**asked, **parse_tokens(tokens)}
        if unknown := [name for name in asked if not rewriter.codec.knows(name)]:
            raise UsageError(f"this model was not taught the control {TOKEN_NAMES.get(unknown[0], unknown[0])}")
        self._controls = combine(level, asked)
        self._entities = masked.entities
        self._spans: list[Span] = []
        self.jobs: list[Job] = []
        whole = Job(self._text, self._controls, self._entities, asks_for_deletion(asked))
        self._reason = why_not_prose(whole.unmasked(self._text))
        if not self._reason:
            unbreakable = [*verbatim_spans(self._text), *rewriter.kept_spans(self._text)]
            self._spans = list(sentence_spans(self._text, unbreakable))
        for span in self._spans:
            job = replace(whole, source=self._text[span.start : span.end], warnings=[])
            if reason := why_not_sentence(job.unmasked(job.source)):
                job.give_up("skipped", reason)
            self.jobs.append(job)

    def result(self, unmask: bool) -> Simplification:
        done = iter(self.jobs)
        source, text = self._text, replace_spans(self._text, self._spans, lambda *_: next(done).text)
        entities = self._entities
        if unmask and entities:
            source, text, entities = unmask_entities(source, entities), unmask_entities(text, entities), {}
        warnings = [f"skipped: {self._reason}"] if self._reason else []
        for number, job in enumerate(self.jobs, 1):
            warnings += [f"{warning} (sentence {number})" if self.jobs[1:] else warning for warning in job.warnings]
        outcome = min((job.outcome for job in self.jobs), key=_OUTCOMES.index, default="skipped")
        return Simplification(source, text, dict(self._controls), outcome, warnings, entities)


def _fitted(block: Block, result: Simplification) -> Simplification:
    if block.can_hold(result.text):
        return result
    warnings = [*result.warnings, "kept: the rewrite would change the document's markup or encoding"]
    return replace(result, text=result.source, outcome="kept", warnings=warnings)


def _mask_where_bare(texts: list[Masked], tagger: str) -> list[Masked]:
    fresh = iter(mask_batch([each.text for each in texts if not each.entities], load_tagger(tagger)))
    return [each if each.entities else next(fresh) for each in texts]


def _terms(options: Options) -> list[str]:
    terms = options.get("keep", ())
    return [terms] if isinstance(terms, str) else list(terms)


def _not_a_string(texts: Iterable[str | Masked]) -> Iterable[str | Masked]:
    if isinstance(texts, str):
        raise TypeError("expected several texts; for one, call simplify()")
    return texts
