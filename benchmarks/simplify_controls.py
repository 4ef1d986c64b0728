"""Whether `ta simplify`'s edits and controls do what they say, on ASSET test with the guard on.

Name parts to run only those: edits, copy, strict, candidates. `--splits` prints 100 split outputs to read.
"""

import json
import random
import sys
from collections.abc import Callable
from itertools import pairwise
from statistics import mean
from typing import Any

from measuring import Report, ta, ta_json

from textaccess.corpora.testsets import load_test_set
from textaccess.sentences import count_sentences
from textaccess.simplify.controls import copy_ratio

TEST_SET = "asset_test"
SPLITS_TO_READ = 100


def simplified(sentences: list[str], *flags: object) -> list[dict[str, Any]]:
    return [json.loads(line) for line in ta("simplify", "--json", *flags, stdin="\n".join(sentences)).split("\n")[:-1]]


def of_length(sentences: list[str], words: int) -> list[str]:
    return [sentence for sentence in sentences if len(sentence.split()) >= words]


def is_split(record: dict[str, Any]) -> bool:
    return count_sentences(record["text"]) > count_sentences(record["source"])


def edits(report: Report, sentences: list[str]) -> None:
    split = simplified(of_length(sentences, 20), "--edit", "split")
    report.figure("--edit split, 20 words or more: % split", 100 * mean(map(is_split, split)), at_least=90)
    by_rule = mean(bool(record["rules"]) and record["rules"][0] != "neural" for record in split)
    report.figure("--edit split, 20 words or more: % split by rule", 100 * by_rule)
    for edit, lowest, highest in (("delete", None, 0.7), ("paraphrase", 0.88, 1.1)):
        records = simplified(sentences, "--edit", edit)
        compression = mean(len(record["text"]) / len(record["source"]) for record in records)
        report.figure(f"--edit {edit}: mean compression", compression, lowest, highest)
        report.figure(f"--edit {edit}: % split", 100 * mean(map(is_split, records)), at_most=3)
        report.figure(f"--edit {edit}: % unchanged", 100 * mean(each["text"] == each["source"] for each in records))


def copy(report: Report, sentences: list[str]) -> None:
    def new_words(ratio: float) -> float:
        records = simplified(sentences, "--copy", ratio)
        return 100 * mean(1 - copy_ratio(record["source"], record["text"]) for record in records)

    steady(report, "% of new words at --copy", {ratio: new_words(ratio) for ratio in (0.9, 0.8, 0.7, 0.6)})


def strict(report: Report, sentences: list[str]) -> None:
    def achieved(control: str, value: float) -> list[float]:
        records = simplified(of_length(sentences, 15), "--strict", f"--{control.replace('_', '-')}", value)
        return [record["achieved"][control] for record in records]

    errors = {ratio: mean(abs(each - ratio) for each in achieved("nb_chars", ratio)) for ratio in (0.7, 0.85, 1.0)}
    for ratio, error in errors.items():
        report.figure(f"--strict, 15 words or more: % error at --nb-chars {ratio}", 100 * error)
    report.figure("--strict, 15 words or more: mean % error of length", 100 * mean(errors.values()), at_most=5)
    for control in ("word_rank", "dep_depth"):
        measured = {value: 100 * mean(achieved(control, value)) for value in (0.6, 0.8, 1.0)}
        steady(report, f"--strict: {control} measured, in %, when asked for", measured)


def steady(report: Report, name: str, rising: dict[float, float]) -> None:
    for setting, value in rising.items():
        report.figure(f"{name} {setting}", value)
    report.figure("  the smallest step", min(after - before for before, after in pairwise(rising.values())), 0.01)


def candidates(report: Report, sentences: list[str]) -> None:
    scores = ta_json("eval-sari", "-t", TEST_SET, stdin=ta("simplify", "--candidates", 10, stdin="\n".join(sentences)))
    report.figure("--candidates 10: SARI", scores["sari"], at_least=45.3)


def print_splits(sentences: list[str]) -> None:
    split = list(filter(is_split, simplified(of_length(sentences, 20), "--edit", "split")))
    for number, record in enumerate(random.Random(1).sample(split, SPLITS_TO_READ), 1):
        print(f"{number}. {record['source']}\n   {record['text']}  [{' '.join(record['rules'])}]")


PARTS: dict[str, Callable[[Report, list[str]], None]] = {
    part.__name__: part for part in (edits, copy, strict, candidates)
}

if __name__ == "__main__":
    sources = load_test_set(TEST_SET).sources
    if sys.argv[1:] == ["--splits"]:
        print_splits(sources)
    else:
        with Report() as report:
            for name in sys.argv[1:] or PARTS:
                PARTS[name](report, sources)
