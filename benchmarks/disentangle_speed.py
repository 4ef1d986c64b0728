"""Speed and memory of the whole `ta disentangle` process, on one long log whose speakers keep changing."""

import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from measuring import Report, cost_of

from textaccess import read_chat
from textaccess.corpora.catalog import find_corpus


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


def main() -> None:
    with Report() as report, tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "long.log")
        for messages in (100_000, 1_000_000):
            with file.open("w", encoding="utf-8") as log:
                log.writelines(islice(endless_log(), messages))
            cost = cost_of("disentangle", file)
            report.figure(f"{messages:,} messages: messages a second", messages / cost.seconds, at_least=3000)
            report.figure(f"{messages:,} messages: peak MB", cost.megabytes, at_most=300)


if __name__ == "__main__":
    main()
