"""The simplifier's Python interface."""

import importlib
import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Unpack

from textaccess.io.batching import timed_batches
from textaccess.io.lines import Line, split_lines
from textaccess.io.sources import PathLike
from textaccess.models.lookup import load_model
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.documents.blocks import Block
from textaccess.simplify.documents.formats import read_blocks
from textaccess.simplify.engine import Engine
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.lines import LineOfJobs, Simplification
from textaccess.simplify.masking import Masked, mask_batch
from textaccess.simplify.options import Options, read_options
from textaccess.simplify.protect import term_pattern
from textaccess.simplify.rewriting import Rewriter
from textaccess.simplify.taggers import load_tagger
from textaccess.simplify.tokens import Controls, split_control_tokens

BATCH_LINES = 1024


class Simplifier:
    """Simplifies English prose, a line at a time.

    `model` is a name, a folder or a Hugging Face id, and `device` is auto, cpu or cuda. `ranker` is the model that
    orders the candidates of an `edit`. With `reproducible`, a text's result does not depend on the texts beside it.
    Raises MissingError if a model or the device cannot be had.
    """

    def __init__(
        self,
        model: PathLike | None = None,
        device: str = "auto",
        threads: int | None = None,
        *,
        gpus: int = 1,
        reproducible: bool = False,
        ranker: PathLike | None = None,
    ) -> None:
        # Checksums and the engine's loading do not hold the interpreter's lock, so the rest can load meanwhile.
        with ThreadPoolExecutor(1) as loader:
            checked = loader.submit(load_model, model, "simplifier")
            importlib.import_module("ctranslate2")
            found = checked.result()
            engine = loader.submit(Engine, found.folder, device, threads, gpus, reproducible)
            codec = Codec(found.folder / SENTENCEPIECE_FILE, found.setting("stand_ins"), found.setting("controls"))
            load_lexicon()
        self._levels: dict[str, Controls] = found.setting("levels")
        self._rewriter = Rewriter(engine.result(), codec, found.setting("conditions"))
        self._ranker = ranker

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
        request = read_options(options)
        keep = tuple(filter(None, (term_pattern(_terms(options)), markup)))
        rewriter = replace(
            self._rewriter, guard=options.get("guard", True), cautious=request.level == "light", keep=keep
        )

        given = [text if isinstance(text, Masked) else Masked(text, {}) for text in _not_a_string(texts)]
        masked = _mask_where_bare(given, options.get("tagger", "spacy")) if options.get("ner") else given
        level = self._levels[request.level]
        lines = [LineOfJobs(each, level, request, rewriter) for each in masked]
        jobs = [job for line in lines for job in line.jobs if job.outcome != "skipped"]
        if request.chooses:
            from textaccess.simplify.choosing.chooser import choose

            choose(rewriter, jobs, request, level, self._ranker)
        else:
            rewriter.rewrite(jobs)
        return [line.result(unmask=not before.entities) for line, before in zip(lines, given, strict=True)]


def _fitted(block: Block, result: Simplification) -> Simplification:
    result = replace(result, alternatives=tuple(filter(block.can_hold, result.alternatives)))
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
