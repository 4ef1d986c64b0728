"""Speed and memory of the whole `ta disentangle` process, on one long log whose speakers keep changing."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from measuring import Cost, Report, cost_of

from textaccess import read_chat
from textaccess.corpora.catalog import find_corpus
from textaccess.errors import require_extra


def endless_log() -> Iterator[str]:
    """The training logs' messages, without events, over and over. Each log in each round has new speakers."""
    logs = sorted((find_corpus("ubuntu-irc").fetch() / "train").glob("*.ascii.txt"))
    for number in count():
        for message in read_chat(logs[number % len(logs)], warn=lambda _: None):
            if message.kind == "message":
                text = message.text
                if message.addressee:
                    text = text.replace(message.addressee, f"{message.addressee}{number}", 1)
                yield f"[{message.time}] <{message.speaker}{number}> {text}\n"


def _cost(file: Path, messages: int) -> Cost:
    with file.open("w", encoding="utf-8") as log:
        log.writelines(islice(endless_log(), messages))
    return cost_of("disentangle", file)


def against_s4dd(report: Report, messages: int = 100_000) -> None:
    """Our whole process beside the forward pass alone of the `s4dd` config, on the same log and cores."""
    require_extra("train", "torch", "transformers", "onnx")
    with tempfile.TemporaryDirectory() as scratch:
        file, model = Path(scratch, "long.log"), Path(scratch, "s4dd")
        cost = _cost(file, messages)
        baseline = [sys.executable, str(Path(__file__).with_name("s4dd_forward.py"))]
        subprocess.run([*baseline, "build", model], check=True)
        rate, megabytes = map(float, subprocess.check_output([*baseline, "time", model, file]).split())
    report.figure("disentangle: messages a second", messages / cost.seconds, at_least=5000)
    report.figure("disentangle: peak MB", cost.megabytes, at_most=300)
    report.figure("S4DD on bert-base-uncased, int8: messages a second", rate)
    report.figure("S4DD on bert-base-uncased, int8: peak MB", megabytes)
    report.figure("disentangle: times as fast as S4DD", messages / cost.seconds / rate, at_least=1000)


def main() -> None:
    with Report() as report, tempfile.TemporaryDirectory() as scratch:
        against_s4dd(report)
        messages = 1_000_000
        cost = _cost(Path(scratch, "long.log"), messages)
        report.figure(f"{messages:,} messages: messages a second", messages / cost.seconds, at_least=5000)
        report.figure(f"{messages:,} messages: peak MB", cost.megabytes, at_most=300)


if __name__ == "__main__":
    main()
