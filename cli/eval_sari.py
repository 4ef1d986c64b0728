"""`ta eval-sari`"""

from collections.abc import Sequence
from dataclasses import asdict

import click

from textaccess.corpora.testsets import TEST_SETS, ReferenceSet, load_test_set, read_reference_set
from textaccess.errors import DataError, UsageError, counted
from textaccess.io.lines import read_all
from textaccess.io.records import new_record, parse_text
from textaccess.io.sources import STDIN, display_name
from textaccess.metrics.edits import EDITS, edit_section
from textaccess.metrics.sari import VARIANTS
from textaccess.metrics.simplification import compare_sari, score_simplifications

from . import options
from .reports import apply_gates, describe_test, print_json, print_table, warn_if_waiting

HEADINGS = {
    "sari": "SARI", "add": "add", "keep": "keep", "delete": "delete", "bleu": "BLEU", "fkgl": "FKGL", "slen": "SLen",
    "olen": "OLen", "cr": "CR", "split": "%split", "self_bleu": "s-BL", "new": "%new", "eq": "%eq",
}  # fmt: skip


@click.command("eval-sari", cls=options.GreedyCommand)
@options.files
@click.option("-t", "--test-set", metavar="NAME", help=f"One of {', '.join(TEST_SETS)}.")
@click.option("--orig", metavar="FILE", help="Your own source sentences.")
@click.option("--refs", metavar="FILE...", multiple=True, help="Their references, a file for each.")
@click.option("--variant", type=click.Choice(VARIANTS), default="easse", show_default=True, help="Whose SARI to give.")
@click.option("--subset", type=click.Choice(EDITS), help="Score against only the references that make this edit.")
@click.option("--per-sentence", is_flag=True, help="Score each line alone: tab-separated, or records with --json.")
@click.option("--fail-under", type=float, metavar="N", help="Exit with status 1 if SARI is below N.")
@options.bootstrap
@options.as_json
@options.field
def command(
    files: tuple[str, ...],
    test_set: str | None,
    orig: str | None,
    refs: tuple[str, ...],
    variant: str,
    subset: str | None,
    per_sentence: bool,
    fail_under: float | None,
    baseline: str | None,
    samples: int,
    seed: int,
    as_json: bool,
    field: str | None,
) -> None:
    """Score a system's output, one line or record for each source sentence."""
    if per_sentence and baseline:
        raise UsageError("--baseline compares whole outputs, so it cannot go with --per-sentence")
    if refs:
        warn_if_waiting(files, "--refs")
    whole = _load_gold(test_set, orig, refs)
    section = _section(whole, subset)
    gold = ReferenceSet([whole.sources[place] for place in section], list(section.values()))

    def read_section(paths: Sequence[str]) -> list[str]:
        lines = _read_outputs(paths, field, len(whole.sources))
        return [lines[place] for place in section]

    outputs = read_section(files)
    report = asdict(score_simplifications(gold.sources, outputs, gold.references, variant))
    if subset:
        report |= {"sentences": len(section), "references": sum(map(len, section.values()))}
        report["signature"] = f"subset:{subset}|sentences:{len(section)}|{report['signature']}"
    if test_set:
        report["signature"] = f"test:{test_set}|{report['signature']}"
    test = None
    if baseline:
        test = compare_sari(gold.sources, (outputs, read_section([baseline])), gold.references, variant, samples, seed)
        report["signature"] = f"bs:{samples}|seed:{seed}|{report['signature']}"
        report["paired_test"] = asdict(test)

    if per_sentence:
        _print_sentences([place + 1 for place in section], gold, outputs, variant, as_json)
    elif as_json:
        print_json(report)
    else:
        print_table([list(HEADINGS.values()), [report[name] for name in HEADINGS]])
        if test:
            print(describe_test("SARI", test))
        print(report["signature"])
    apply_gates(report, {} if fail_under is None else {"sari": fail_under})


def _load_gold(test_set: str | None, orig: str | None, refs: tuple[str, ...]) -> ReferenceSet:
    if test_set and not orig and not refs:
        return load_test_set(test_set)
    if orig and refs and test_set in (None, "custom"):
        return read_reference_set(orig, refs)
    raise UsageError("give either -t NAME, such as -t asset_test, or --orig FILE with --refs FILE...")


def _section(gold: ReferenceSet, subset: str | None) -> dict[int, list[str]]:
    if subset is None:
        return dict(enumerate(gold.references))
    if section := edit_section(gold.sources, gold.references, subset):
        return section
    raise DataError(f"no reference belongs to the {subset} subset; choose another, or leave --subset out")


def _read_outputs(files: Sequence[str], field: str | None, expected: int) -> list[str]:
    outputs = [parse_text(line, field)[0] for line in read_all(files)]
    if len(outputs) != expected:
        found = f"has {counted(len(outputs), 'line')}" if outputs else "is empty"
        raise DataError(
            f"{', '.join(map(display_name, files or [STDIN]))} {found}, but needs one line for each of "
            f"{counted(expected, 'source sentence')}"
        )
    return outputs


def _print_sentences(numbers: list[int], gold: ReferenceSet, outputs: list[str], variant: str, as_json: bool) -> None:
    if not as_json:
        print("line", *HEADINGS, sep="\t")
    for number, source, output, references in zip(numbers, gold.sources, outputs, gold.references, strict=True):
        scores = asdict(score_simplifications([source], [output], [references], variant))
        if as_json:
            print_json(new_record(line=number, source=source, text=output, **{name: scores[name] for name in HEADINGS}))
        else:
            print(number, *(f"{scores[name]:.2f}" for name in HEADINGS), sep="\t")
