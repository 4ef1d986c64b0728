"""`ta chat-stats`"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import Any

import click

from textaccess.chat.annotations import read_threadings
from textaccess.chat.message import Message
from textaccess.chat.statistics import AMOUNTS, SHARES, ChatStatistics
from textaccess.errors import DataError, UsageError
from textaccess.metrics.links import WINDOW
from textaccess.metrics.signature import signature
from textaccess.plots.dialogue import draw_statistics

from . import options
from .chat_input import read_logs, reading_options
from .output import with_progress
from .reports import plot_option, print_json, print_table

Batches = Iterator[list[Message]]


@click.command("chat-stats", cls=options.GreedyCommand)
@options.files
@click.option(
    "--gold", metavar="FILE...", multiple=True, help="Take the threads from these links, clusters or records."
)
@plot_option
@options.as_json
@reading_options
@options.model
@options.threads
def command(
    files: tuple[str, ...],
    gold: tuple[str, ...],
    plot: str | None,
    as_json: bool,
    model: str | None,
    threads: int | None,
    **reading: Any,
) -> None:
    """Describe the messages, threads, users and mentions of chat logs.

    With --gold, only the annotated messages count. Without it, the threads are those that the records of
    `ta disentangle` hold, and any other log is disentangled first. Events never count.
    """
    if gold and model:
        raise UsageError("--model predicts threads, so it cannot go with --gold")

    @cache
    def disentangler() -> Any:
        from textaccess.chat.disentangler import Disentangler

        return Disentangler(model, threads)

    statistics = ChatStatistics(read_threadings(gold) if gold else None)
    for batches in read_logs(files, reading):
        linked = batches if gold else _with_threads(batches, disentangler, afresh=bool(model))
        statistics.add(chain.from_iterable(with_progress(linked, "messages")))
    if not statistics.measures["message_words"].n:
        raise DataError("there are no messages to describe; give a chat log")

    report = statistics.summary()
    report["signature"] = signature(
        threads="gold" if gold else "predicted", logs=report["log_users"]["n"], window=WINDOW
    )
    if as_json:
        print_json(report)
    else:
        _print_report(report)
    if plot:
        draw_statistics(plot, statistics)


def _with_threads(batches: Batches, disentangler: Callable[[], Any], afresh: bool) -> Batches:
    first = next(filter(None, batches), None)
    if first is None:
        return iter(())
    # An export states the threads of only some messages, and gives them no confidence.
    is_linked = first[0].thread is not None and (first[0].confidence is not None or not first[0].native)
    whole = chain([first], batches)
    return whole if is_linked and not afresh else disentangler().disentangle_batches(whole)


def _print_report(report: dict[str, Any]) -> None:
    rows: list[list[object]] = [["", "mean", "sd", "n"]]
    rows += [[title, *report[name].values()] for name, title in AMOUNTS.items()]
    for name, title in SHARES.items():
        share = report[name]["mean"]
        rows.append([title, None if share is None else f"{share:.1%}", "", report[name]["n"]])
    print_table(rows)
    print(report["signature"])
