"""`ta candidates`"""

from collections.abc import Iterator
from typing import NamedTuple

import click

from textaccess.errors import UsageError
from textaccess.io.lines import read_texts
from textaccess.io.records import dump_record, new_record
from textaccess.simplify.edits.listing import Lister, Scored
from textaccess.simplify.edits.ranker import Ranker
from textaccess.simplify.simplifier import Simplifier

from . import options
from .output import with_progress, write_lines
from .text_input import Item, item_batches, preload_spacy

BATCH_LINES = 64


class _Sentence(NamedTuple):
    item: Item
    source: str


@click.command("candidates")
@options.files
@click.option("--neural/--no-neural", default=True, help="Add the neural model's rewrites, or list only the rules'.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="List only each sentence's N best.")
@click.option("--keep", "keep_files", metavar="FILE", multiple=True, help="Terms to leave as they are, one a line.")
@click.option("--json", "as_json", is_flag=True, help="Write a record for each sentence.")
@options.field
@click.option("--ranker", metavar="MODEL", help="A ranker's name, folder or Hugging Face id.")
@options.model
@options.device
@options.threads
def command(
    files: tuple[str, ...],
    neural: bool,
    top: int | None,
    keep_files: tuple[str, ...],
    as_json: bool,
    field: str | None,
    ranker: str | None,
    model: str | None,
    device: str,
    threads: int | None,
) -> None:
    """List the ways to split and shorten each sentence, best first.

    Each candidate has its score and the rules that made it, and has passed the guard. Scores
    compare only among the candidates of one sentence.
    """
    if model and not neural:
        raise UsageError("--model names the neural model, so it cannot go with --no-neural")
    keep = [term for path in keep_files for term in read_texts(path)]
    scorer = Ranker(ranker)
    preload_spacy()
    lister = Lister(scorer, Simplifier(model, device, threads) if neural else None, keep)
    for batch in with_progress(item_batches(files, field, BATCH_LINES), "lines"):
        sentences = [_Sentence(item, source) for item in batch for source in lister.sentences(item.text)]
        for sentence, ranked in zip(sentences, lister.ranked([each.source for each in sentences]), strict=True):
            write_lines([_record(sentence, ranked[:top])] if as_json else _table(sentence.source, ranked[:top]))


def _record(sentence: _Sentence, ranked: list[Scored]) -> str:
    listed = [
        {
            "text": each.text,
            "score": round(score, 3),
            "rules": each.rules,
            "splits": each.splits,
            "deletes": each.deletes,
        }
        for score, each in ranked
    ]
    report = {"line": sentence.item.line.number, "source": sentence.source, "candidates": listed}
    return dump_record(new_record() | (sentence.item.record or {}) | report)


def _table(source: str, ranked: list[Scored]) -> Iterator[str]:
    yield source
    width = max((len(" ".join(each.rules)) for _, each in ranked), default=0)
    for score, each in ranked:
        yield f"{score:7.2f}  {' '.join(each.rules):{width}}  {each.text}"
    yield from [""] if ranked else ["  (no candidate)", ""]
