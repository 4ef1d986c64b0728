"""Read annotated logs, and divide them between training and dev."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from textaccess.chat.annotations import read_threadings
from textaccess.chat.mentions import strip_mentions
from textaccess.chat.message import Message
from textaccess.chat.names import log_name
from textaccess.chat.reader import read_chat
from textaccess.corpora.catalog import find_corpus
from textaccess.errors import DataError
from textaccess.metrics.links import Parents, Threading

from .. import progress
from .settings import NO_ENCODER, Settings

ANNOTATION_ENDING = ".annotation.txt"
DEV_SHARE = 0.2


@dataclass(frozen=True)
class AnnotatedLog:
    messages: list[Message]
    stripped: list[Message]  # the same without direct mentions
    parents: Parents

    @property
    def gold(self) -> Threading:
        return Threading.from_parents(self.parents)


def corpus_logs(split: str) -> list[str]:
    corpus = find_corpus("ubuntu-irc")
    folder = corpus.fetch()
    return [str(folder / name) for name in corpus.files if re.fullmatch(rf"{split}/.*\.ascii\.txt", name)]


def annotation_file(log: str) -> Path:
    return Path(log).with_name(log_name(log) + ANNOTATION_ENDING)


def read_annotated(paths: Sequence[str], max_lines: int | None = None) -> list[AnnotatedLog]:
    """With `max_lines`, only that many annotated lines count, the first ones."""
    logs: list[AnnotatedLog] = []
    for path in paths:
        room = None if max_lines is None else max_lines - sum(len(log.parents) for log in logs)
        if room == 0:
            break
        messages, links = list(read_chat(path, warn=progress.log.warning)), annotation_file(path)
        if not links.is_file():
            raise DataError(f"{path} has no links beside it; write them to {links}, such as `993 1000 -`")
        parents, *others = (threading.parents for threading in read_threadings([links]).values())
        if parents is None or others or len({message.log for message in messages}) > 1:
            raise DataError(f"{links} must hold the links of one log, such as `993 1000 -`")
        if unknown := parents.keys() - {message.index for message in messages}:
            raise DataError(f"{links} links line {min(unknown)}, which {path} does not have")
        parents = parents if room is None else dict(sorted(parents.items())[:room])
        logs.append(AnnotatedLog(messages, list(strip_mentions(messages)), parents))
    return logs


def read_splits(settings: Settings) -> tuple[list[AnnotatedLog], list[AnnotatedLog]]:
    # The baseline learns nothing, and need not wait for the whole corpus to be read.
    paths = settings.train or corpus_logs("train")[: 1 if settings.encoder == NO_ENCODER else None]
    train = read_annotated(paths, settings.max_lines)
    if settings.train and not settings.dev:
        train, dev = split_off_dev(train)
    else:
        dev_lines = settings.max_lines and math.ceil(settings.max_lines * DEV_SHARE)
        dev = read_annotated(settings.dev or corpus_logs("dev"), dev_lines)
    check_annotated("training", train)
    check_annotated("dev", dev)
    return train, dev


def check_annotated(name: str, logs: Sequence[AnnotatedLog]) -> None:
    if not any(message.index in log.parents for log in logs for message in log.messages if message.kind != "event"):
        raise DataError(f"the {name} logs have no annotated message; annotate more lines")


def dev_copies(logs: Sequence[AnnotatedLog], mentions: str) -> list[tuple[AnnotatedLog, list[Message]]]:
    """A model that trains on varied copies is judged both with and without mentions."""
    return [
        (log, messages)
        for log in logs
        for kind, messages in (("kept", log.messages), ("stripped", log.stripped))
        if mentions in (kind, "varied")
    ]


def split_off_dev(logs: Sequence[AnnotatedLog]) -> tuple[list[AnnotatedLog], list[AnnotatedLog]]:
    """Keep the last annotated lines of each log for dev."""
    train: list[AnnotatedLog] = []
    dev: list[AnnotatedLog] = []
    for log in logs:
        lines = sorted(log.parents)
        cut = round(len(lines) * (1 - DEV_SHARE))
        for part, own in ((train, lines[:cut]), (dev, lines[cut:])):
            if own:
                part.append(replace(log, parents={line: log.parents[line] for line in own}))
    return train, dev
