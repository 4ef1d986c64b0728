"""`ta eval-controls`"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import click

from textaccess.corpora.testsets import TEST_SETS, load_test_set
from textaccess.errors import UsageError
from textaccess.metrics.signature import signature
from textaccess.plots.controls import draw_trials
from textaccess.simplify.placeholders import unmask_entities
from textaccess.simplify.simplifier import BATCH_LINES, Simplifier
from textaccess.simplify.sweep import USUAL_VALUES, Sweep, Trial
from textaccess.simplify.tokens import CONTROL_NAMES

from . import options
from .output import warn, with_progress
from .reports import plot_option, print_json, print_table
from .text_input import item_batches, preload_spacy


def _names(_: click.Context, option: click.Parameter, listed: str | None) -> list[str]:
    chosen = options.control_names(listed, option.opts[0], CONTROL_NAMES) if listed else []
    return [name for name in CONTROL_NAMES if name in chosen]


def _numbers(_context: click.Context, _option: click.Parameter, listed: str | None) -> list[float]:
    try:
        return [] if listed is None else sorted(set(map(float, listed.split(","))))
    except ValueError as error:
        raise UsageError(f"--values takes numbers with commas, such as 0.5,0.75, not {listed!r}") from error


@click.command("eval-controls")
@options.files
@click.option("-t", "--test-set", metavar="NAME", help=f"Take the sources of one of {', '.join(TEST_SETS)}.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Use only the first N lines.")
@click.option(
    "--controls",
    metavar="LIST",
    callback=_names,
    help=f"The controls to sweep, among {', '.join(CONTROL_NAMES.values())}.  [default: all that the model knows]",
)
@click.option("--values", metavar="LIST", callback=_numbers, help="The values to try.  [default: a few for each]")
@click.option("--attributes", metavar="LIST", callback=_names, help="What else to measure.  [default: all five]")
@click.option("--guard/--no-guard", default=True, help="Check each rewrite against its source.  [default: on]")
@click.option("--strict", is_flag=True, help="Take the candidate nearest to the controls, as simplify --strict does.")
@plot_option
@options.as_json
@options.field
@options.model
@options.device
@options.threads
def command(
    files: tuple[str, ...],
    test_set: str | None,
    limit: int | None,
    controls: list[str],
    values: list[float],
    attributes: list[str],
    guard: bool,
    strict: bool,
    plot: str | None,
    as_json: bool,
    field: str | None,
    model: str | None,
    device: str,
    threads: int | None,
) -> None:
    """Simplify the same sentences at several values of each control, and measure what was achieved.

    Each row gives the control's error, the mean of every attribute, and how many outputs were cut short or
    lost a name. Each row simplifies the whole input again, so a few hundred sentences are plenty.
    """
    if test_set and (files or field):
        raise UsageError("give either -t NAME or sentences of your own, not both")
    sources = list(islice(load_test_set(test_set).sources if test_set else _read(files, field), limit))
    attributes = [
        name for name in CONTROL_NAMES if name in (attributes or CONTROL_NAMES) or name in (controls or CONTROL_NAMES)
    ]
    if strict:
        preload_spacy()
    sweep = Sweep(Simplifier(model, device, threads), sources, attributes, guard=guard, strict=strict)
    settings = [(name, value) for name in controls or _taught(sweep) for value in values or USUAL_VALUES[name]]
    for setting in settings:
        sweep.check(*setting)
    if "dep_depth" in attributes:
        preload_spacy()

    runs = ([sweep.run(*setting)] for setting in [(None, None), *settings])
    default, *trials = chain.from_iterable(with_progress(runs, "rows"))
    signed = signature(
        **({"test": test_set} if test_set else {}),
        sentences=default.summary()["n"],
        model=model or "default",
        guard="on" if guard else "off",
        strict="on" if strict else "off",
    )
    if as_json:
        print_json({"default": default.summary(), "trials": [each.summary() for each in trials], "signature": signed})
    else:
        headings = [
            "control",
            "asked",
            "error",
            *map(CONTROL_NAMES.get, attributes),
            "%truncated",
            "%lost-names",
            "%eq",
        ]
        print_table([headings, *map(_row, (default, *trials))])
        print(signed)
    if plot:
        draw_trials(plot, default, trials)


def _read(files: Sequence[str], field: str | None) -> Iterator[str]:
    for item in chain.from_iterable(item_batches(files, field, BATCH_LINES)):
        yield unmask_entities(item.text, item.entities()) if item.entities() else item.text


def _taught(sweep: Sweep) -> list[str]:
    taught = []
    for name, values in USUAL_VALUES.items():
        try:
            sweep.check(name, values[0])
            taught.append(name)
        except UsageError as error:
            warn(f"{error}, so it is not swept")
    if not taught:
        raise UsageError("this model has no control to sweep; give another with --model")
    return taught


def _row(trial: Trial) -> list[object]:
    summary = trial.summary()
    name = CONTROL_NAMES[trial.control] if trial.control else "(default)"
    rates = (trial.truncated, trial.lost_names, trial.unchanged)
    return [name, trial.asked, summary["error"], *summary["achieved"].values(), *rates]
