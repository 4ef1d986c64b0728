"""Scores of `ta disentangle`. Give `dev` to score that split, which is the one to choose on."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from measuring import Report, ta, ta_json

from textaccess.chat.annotations import read_threadings
from textaccess.corpora.catalog import find_corpus


def annotations(logs: list[Path]) -> list[str]:
    return [str(log).replace(".ascii.", ".annotation.") for log in logs]


def show(report: Report, name: str, records: str, logs: list[Path], view: str, required: dict[str, float]) -> None:
    scores = ta_json("eval-threads", "--gold-view", view, "--gold", *annotations(logs), stdin=records)
    for metric in ("link_f1", "vi", "exact_f1"):
        report.figure(f"{name}, {view} view: {metric}", scores[metric], at_least=required.get(metric))


def calibration_error(records: str, logs: list[Path]) -> float:
    """The mean gap between confidence and accuracy over ten bins, in points."""
    gold = read_threadings(annotations(logs))
    rows = []
    for record in map(json.loads, records.split("\n")[:-1]):
        parents = (gold[record["log"]].parents or {}).get(record["index"])
        if parents and record["kind"] != "event":
            rows.append(
                (
                    record["confidence"],
                    (record["index"] if record["reply_to"] is None else record["reply_to"]) in parents,
                )
            )
    confidence, right = np.array(rows).T
    gaps = np.bincount(np.minimum(confidence * 10, 9).astype(int), confidence - right)
    return float(100 * np.abs(gaps).sum() / len(rows))


def without_times_and_events(records: str) -> str:
    kept = (record | {"time": None} for record in map(json.loads, records.split("\n")[:-1]))
    return "".join(
        json.dumps(record | ({"text": "", "speaker": None} if record["kind"] == "event" else {})) + "\n"
        for record in kept
    )


def main(split: str) -> None:
    logs = sorted((find_corpus("ubuntu-irc").fetch() / split).glob("*.ascii.txt"))

    def required(**figures: float) -> dict[str, float]:
        return figures if split == "test" else {}

    with Report() as report, tempfile.TemporaryDirectory() as scratch:
        records = ta("disentangle", *logs)
        show(report, split, records, logs, "full", required(link_f1=76.0, exact_f1=43.0))
        show(report, split, records, logs, "window", required(vi=93.5, exact_f1=47.0))
        report.figure(f"{split}: calibration error of the confidence", calibration_error(records, logs))
        for log in logs:
            Path(scratch, log.name).write_text(ta("strip-mentions", log), "utf-8")
        hard = ta("disentangle", *Path(scratch).iterdir())
        show(report, f"{split}, mentions stripped", hard, logs, "window", required(vi=86.2, exact_f1=20.0))
        bare = ta("disentangle", stdin=without_times_and_events(ta("read-chat", *logs)))
        show(report, f"{split}, no times or events", bare, logs, "window", {})
        if split == "test":
            others = sorted(find_corpus("other-channels").fetch().glob("*.ascii.txt"))
            show(
                report,
                "other channels",
                ta("disentangle", *others),
                others,
                "full",
                {"vi": 89.3, "exact_f1": 39.4},
            )


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "test")
