"""How much the rules cover, and how well the ranker chooses. Needs the [train] extra.

With the argument `read`, print instead the best pure split of 100 sentences that the rules were not developed on.
"""

import json
import random
import sys
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from measuring import Report, ta

from textaccess.corpora.testsets import load_test_set
from textaccess.metrics.sari import corpus_sari
from textaccess.models.lookup import load_model
from textaccess.train.simplifier.cleaning import NearCopies, detokenize
from textaccess.train.simplifier.dataset import held_out_split
from textaccess.train.simplifier.pairs import NAMED

LONG_WORDS = 20
HELD_OUT, SEED = 300, 1
READ_COUNT = 100

Listed = list[dict[str, Any]]


def candidates(sources: Sequence[str]) -> list[Listed]:
    """The rules' candidates for each source, best first. A source that is read as several sentences has none."""
    by_line: dict[int, list[Listed]] = {}
    for line in ta("candidates", "--no-neural", "--json", stdin="\n".join(sources)).split("\n")[:-1]:
        record = json.loads(line)
        by_line.setdefault(record["line"], []).append(record["candidates"])
    found = (by_line.get(number, []) for number in range(1, len(sources) + 1))
    return [own[0] if len(own) == 1 else [] for own in found]


def pure_splits(listed: Listed) -> list[str]:
    return [each["text"] for each in listed if each["splits"] and not each["deletes"]]


def report_rules(report: Report, found: dict[str, Listed]) -> None:
    long = [listed for source, listed in found.items() if len(source.split()) >= LONG_WORDS]
    shortest = [
        min([len(each["text"]) / len(source) for each in listed if not each["splits"]], default=1.0)
        for source, listed in found.items()
    ]
    report.figure("ASSET valid, 20+ words: % with a pure split", 100 * fmean(bool(pure_splits(each)) for each in long))
    report.figure("ASSET valid: % with a deletion", 100 * fmean(share < 1 for share in shortest))
    report.figure("ASSET valid: compression of the shortest deletion, or 1", fmean(shortest))
    report.figure("ASSET valid: candidates a sentence", fmean(map(len, found.values())))


def report_ranker(report: Report) -> None:
    for name, score in load_model(None, "ranker").manifest.tuning_scores.items():
        report.figure(f"held out, from the manifest: {name}", score)
    tuning = held_out_split(tuple(NAMED), HELD_OUT, SEED)[1]
    sources = [source for source in tuning if "asset" in tuning[source]]
    choices = {source: listed for source, listed in zip(sources, candidates(sources), strict=True) if len(listed) > 1}
    pickers: dict[str, Callable[[list[str]], str]] = {
        "the ranker's best": lambda texts: texts[0],
        "the ranker's worst": lambda texts: texts[-1],
        "the longest": lambda texts: max(texts, key=len),
        "a random one": random.Random(SEED).choice,
    }
    report.figure("held out: sentences with a choice of rule candidates", len(choices))
    for name, pick in pickers.items():
        outputs = [pick([each["text"] for each in listed]) for listed in choices.values()]
        sari = corpus_sari(list(choices), outputs, [tuning[source]["asset"] for source in choices]).sari
        report.figure(f"held out: SARI of {name}", sari)


def print_splits() -> None:
    pairs = NAMED["automets"].read()
    sources = sorted({detokenize(source) for source, _ in pairs if len(source.split()) >= LONG_WORDS})
    # The corpus shares Wikipedia sentences with ASSET, whose test split is read only to leave those out.
    shared = NearCopies([*load_test_set("asset_valid").sources, *load_test_set("asset_test").sources])
    sources = [each for each in random.Random(SEED).sample(sources, 3 * READ_COUNT) if each not in shared]
    splits = [(source, pure_splits(listed)) for source, listed in zip(sources, candidates(sources), strict=True)]
    for number, (source, texts) in enumerate([each for each in splits if each[1]][:READ_COUNT], 1):
        print(f"{number}\t{source}\n\t{texts[0]}")


def main(arguments: list[str]) -> None:
    if arguments == ["read"]:
        return print_splits()
    with Report() as report:
        sources = load_test_set("asset_valid").sources
        report_rules(report, dict(zip(sources, candidates(sources), strict=True)))
        report_ranker(report)


if __name__ == "__main__":
    main(sys.argv[1:])
