"""`ta simplify`"""

import re
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import groupby
from typing import Any, cast

import click

from textaccess.errors import UsageError
from textaccess.imports import leave_empty
from textaccess.io.lines import Line, read_lines, read_texts
from textaccess.io.records import Record, dump_record, new_record
from textaccess.io.sources import STDIN
from textaccess.metrics.readability import GradeCounts
from textaccess.simplify.diff import word_diff
from textaccess.simplify.documents.formats import FORMATS, default_format
from textaccess.simplify.levels import LEVELS
from textaccess.simplify.lines import Simplification
from textaccess.simplify.masking import Masked
from textaccess.simplify.options import EDITS, Options, Request, read_options
from textaccess.simplify.placeholders import unmask_entities
from textaccess.simplify.simplifier import BATCH_LINES, Simplifier
from textaccess.simplify.tokens import parse_tokens, split_control_tokens

from . import options
from .batch.option import batchable
from .output import stream, wants_colour, warn, with_progress, write_lines
from .text_input import Item, item_batches, preload_spacy

# A worker loads the model once for all its files.
_load = cache(Simplifier)


@click.command("simplify")
@options.files
@click.option(
    "--format", type=click.Choice(FORMATS), help="What the input is.  [default: markdown for .md files, else lines]"
)
@click.option("--level", type=click.Choice(LEVELS), default="standard", show_default=True, help="How much to change.")
@options.controls
@options.copy
@click.option("--edit", type=click.Choice(EDITS), help="Make one kind of edit, or let the ranker choose.")
@click.option("--strict", is_flag=True, help="Measure several candidates, and take the nearest to the controls.")
@click.option("--grade", type=float, metavar="N", help="Take the candidate nearest to this reading grade.")
@click.option("--candidates", type=int, metavar="N", help="Write N candidates, and take the one they agree on most.")
@click.option("--nbest", type=int, metavar="N", help="Show up to N rewrites, best first, with tabs between them.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Varies the candidates.")
@click.option("--keep", "keep_files", metavar="FILE", multiple=True, help="Terms to leave as they are, one a line.")
@click.option("--guard/--no-guard", default=True, help="Check each rewrite against its source.  [default: on]")
@click.option("--ner", is_flag=True, help="Hide named entities from the model.")
@options.tagger
@click.option("--json", "as_json", is_flag=True, help="Write records that say what happened and why.")
@click.option("--diff", is_flag=True, help="Show the changes, as [-old-]{+new+}.")
@options.color
@click.option("--stats", is_flag=True, help="Give the reading grade before and after, on standard error.")
@options.field
@options.model
@click.option("--ranker", metavar="MODEL", help="The model that ranks the candidates of --edit.")
@options.device
@click.option(
    "--gpus", type=click.IntRange(1), default=1, show_default=True, metavar="N", help="GPUs to share the work."
)
@options.threads
@click.option("--reproducible", is_flag=True, help="Make each line's output independent of its neighbours.")
@batchable(lambda settings: ".jsonl" if settings["as_json"] else None)
def command(
    files: tuple[str, ...],
    format: str | None,
    keep_files: tuple[str, ...],
    as_json: bool,
    diff: bool,
    color: str,
    stats: bool,
    field: str | None,
    model: str | None,
    device: str,
    threads: int | None,
    ranker: str | None,
    gpus: int,
    reproducible: bool,
    **settings: Any,
) -> None:
    """Simplify English prose: lines of text, records, or whole documents.

    Writes the same kind as it reads. Control tokens that lead a line, such as <NbChars_0.80>, are
    obeyed and removed. Names and numbers may be dropped only with --edit delete, or --nb-chars below 0.8.
    """
    if as_json and diff:
        raise UsageError("--diff cannot go with --json, whose records hold both texts")
    if field and format not in (None, "lines"):
        raise UsageError(f"--field reads JSON Lines, so it cannot go with --format {format}")
    request = read_options(cast(Options, settings))
    if ranker and request.edit in (None, "paraphrase"):
        raise UsageError("--ranker needs --edit split, delete or auto")
    if (
        request.nbest
        and not as_json
        and (diff or any(_format_of(path, format, field) != "lines" for path in files or [STDIN]))
    ):
        raise UsageError(
            f"--nbest cannot go with {'--diff' if diff else 'a document'}; add --json to see the alternatives"
        )
    settings["keep"] = [term for path in keep_files for term in read_texts(path)]
    if settings["ner"] or request.parses or (as_json and settings["dep_depth"] is not None):
        preload_spacy(settings["tagger"] if settings["ner"] else "spacy")
    leave_empty("ctranslate2.models")  # its speech models, which would import numpy
    simplifier = _load(model, device, threads, gpus=gpus, reproducible=reproducible, ranker=ranker)
    run = _Run(simplifier, cast(Options, settings), as_json, diff, wants_colour(color), stats)
    for own_format, paths in groupby(files or [STDIN], lambda path: _format_of(path, format, field)):
        if own_format == "lines":
            run.lines(list(paths), field)
        else:
            for path in paths:
                run.document(path, own_format)
    if stats:
        warn(run.summary())


def _format_of(path: str, format: str | None, field: str | None) -> str:
    return format or ("lines" if field else default_format(path))


@dataclass
class _Run:
    simplifier: Simplifier
    settings: Options
    as_json: bool
    diff: bool
    colour: bool
    counts_grades: bool
    before: GradeCounts = field(default_factory=GradeCounts)
    after: GradeCounts = field(default_factory=GradeCounts)

    def lines(self, paths: list[str], field: str | None) -> None:
        request = read_options(self.settings)
        for batch in with_progress(item_batches(paths, field, BATCH_LINES, partial(_check, request)), "lines"):
            heads = [_untouched_head(item) for item in batch]
            texts = [Masked(item.text[len(head) :], item.entities()) for item, head in zip(batch, heads, strict=True)]
            results = self.simplifier.simplify_batch(texts, **self.settings)
            write_lines(map(self._line, batch, heads, results))

    def _line(self, item: Item, head: str, result: Simplification) -> str:
        self._note(item.line, result)
        alternatives = tuple(head + text for text in result.alternatives)
        result = replace(result, source=head + result.source, text=head + result.text, alternatives=alternatives)
        if self.as_json:
            return self._reported(new_record() if item.record is None else item.record, item.field, result)
        if self.settings.get("nbest") and item.record is not None:
            return dump_record(item.record | {item.field: result.text, "alternatives": alternatives})
        return item.with_text(self._shown(result))

    def document(self, path: str, format: str) -> None:
        for batch in with_progress(self.simplifier._simplify_blocks(read_lines(path), format, self.settings), "blocks"):
            for block, result in batch:
                if result:
                    self._note(block.lines[0], result)
                if not self.as_json:
                    lines = block.rewritten(self._shown(result) if result else None, wrap=not self.diff)
                    stream().writelines(line.encoded(line.text) for line in lines)
                elif result:
                    write_lines([self._reported(new_record(line=block.lines[0].number), "text", result)])

    def _shown(self, result: Simplification) -> str:
        if self.diff:
            return word_diff(result.source, result.text, self.colour)
        return "\t".join([result.text, *result.alternatives])

    def _reported(self, record: Record, field: str, result: Simplification) -> str:
        report: Record = {
            "source": result.source,
            field: result.text,
            "controls": result.controls,
            "achieved": result.achieved(),
            "outcome": result.outcome,
            "warnings": result.warnings,
        }
        if self.settings.get("edit"):
            report |= {"edit": self.settings["edit"], "rules": result.rules}
        if self.settings.get("nbest"):
            report["alternatives"] = result.alternatives
        return dump_record(record | report)

    def _note(self, line: Line, result: Simplification) -> None:
        for warning in result.warnings:
            if warning.startswith("too long"):
                warn(f"{line.place}: left as it is: {warning}")
        if self.counts_grades and result.outcome != "skipped":
            self.before.add(result.source)
            self.after.add(result.text)

    def summary(self) -> str:
        before, after = self.before, self.after
        return (
            f"reading grade {before.grade():.1f} -> {after.grade():.1f}; "
            f"words {before.words} -> {after.words}; sentences {before.sentences} -> {after.sentences}"
        )


def _check(request: Request, item: Item) -> None:
    request.check(request.asked | parse_tokens(split_control_tokens(item.text)[0]))
    if item.entities():
        unmask_entities(item.text, item.entities())


def _untouched_head(item: Item) -> str:
    """Of a chat record: the whole of an event, and the name that opens a message."""
    record = item.record if item.record and item.record.get("ta") else {}
    if record.get("kind") == "event":
        return item.text
    addressee = record.get("addressee")
    named = isinstance(addressee, str) and re.match(rf"(?i)@?{re.escape(addressee)}\b[:,]?\s*", item.text)
    return named[0] if named else ""
