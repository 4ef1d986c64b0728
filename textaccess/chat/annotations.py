"""Read threads from links, clusters or records, and pair predicted logs with gold ones."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from textaccess.chat.message import UNNAMED_LOG, Message
from textaccess.chat.names import log_name, log_names
from textaccess.errors import DataError, first_few
from textaccess.io.lines import Line, read_lines
from textaccess.io.records import parse_record
from textaccess.io.sources import PathLike, display_name
from textaccess.metrics.links import Parents, Threading
from textaccess.metrics.threads import Logs, ThreadScores, score_logs

T = TypeVar("T")

_LINE = re.compile(r"(?:(?P<log>.*):)?\s*(?P<numbers>\d{1,15}(?:\s+\d{1,15})*)(?P<link>\s+-.*)?", re.ASCII)


def score_threads(predicted: Iterable[Message], gold: Sequence[PathLike], gold_view: str = "full") -> ThreadScores:
    """Score disentangled messages against files of links, clusters or records.

    Raises DataError if a gold line or log has no prediction.
    """
    collected = _Collector()
    for message in predicted:
        collected.add_message(message)
    wanted = read_threadings([gold] if isinstance(gold, str | os.PathLike) else gold)
    return score_logs(paired_with(collected.threadings(), wanted), wanted, gold_view)


def read_threadings(
    paths: Sequence[PathLike], on_message: Callable[[Message], None] | None = None
) -> dict[str, Threading]:
    """A line that names no log belongs to the log of its file's name. `on_message` gets each record with text."""
    collected = _Collector(on_message)
    for path, name in zip(paths, log_names(paths), strict=True):
        lines = (line for line in read_lines(path) if line.text.strip())
        first = next(lines, None)
        if first is None:
            raise DataError(f"{display_name(path)} is empty; expected records, links or clusters")
        for line in chain([first], lines):
            collected.add_line(line, name)
    return collected.threadings()


def paired_with(predicted: Mapping[str, T], gold: Logs) -> dict[str, T]:
    """Give each gold log its prediction: by name, else by file name, or the only one if that has no name."""
    paired = pair_logs(predicted, gold)
    if missing := [name for name in gold if name not in paired]:
        raise DataError(
            f"there is no prediction for the gold logs {first_few(missing)}; the predicted logs are "
            f"{first_few(predicted) or 'none'}. Logs are paired by name, so give `ta disentangle` the files"
        )
    return paired


def gold_for(log: str, gold: Logs) -> Threading:
    """The gold of one log, paired in the same way."""
    if log in gold:
        return gold[log]
    if names := pair_logs({log: None}, gold):
        return gold[next(iter(names))]
    raise DataError(
        f"there is no gold for the log {log}; logs are paired by name, and the gold logs are {first_few(gold)}"
    )


def pair_logs(predicted: Mapping[str, T], gold: Logs) -> dict[str, T]:
    """Leaves out the gold logs that have no partner."""
    if len(gold) == 1 and list(predicted) == [UNNAMED_LOG]:
        return dict.fromkeys(gold, predicted[UNNAMED_LOG])
    by_file_name = _by_unique_file_name(predicted)
    partners = {name: by_file_name.get(short) for short, name in _by_unique_file_name(gold).items()}
    chosen = ((name, name if name in predicted else partners.get(name)) for name in gold)
    return {name: predicted[partner] for name, partner in chosen if partner is not None}


def _by_unique_file_name(logs: Iterable[str]) -> dict[str, str]:
    file_names = {log: log_name(log) for log in logs}
    uses = Counter(file_names.values())
    return {file_name: log for log, file_name in file_names.items() if uses[file_name] == 1}


class _Collector:
    def __init__(self, on_message: Callable[[Message], None] | None = None) -> None:
        self._on_message = on_message
        self._parents: defaultdict[str, Parents] = defaultdict(lambda: defaultdict(set))
        self._labels: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def add_line(self, line: Line, default_log: str) -> None:
        record = parse_record(line)
        try:
            if record is not None:
                message = Message.from_record({"text": "", "log": default_log} | record)
                self.add_message(message, "reply_to" in record)
                if self._on_message and "text" in record:
                    self._on_message(message)
            else:
                self._add_numbers(line.text.strip(), default_log)
        except DataError as error:
            raise DataError(f"{line.place}: {error}") from error

    def add_message(self, message: Message, has_link: bool = True) -> None:
        if message.index is None or (message.thread is None and message.reply_to is None):
            field = "index" if message.index is None else "thread"
            raise DataError(f"the message has no `{field}`; run `ta disentangle` first")
        if has_link:
            self._parents[message.log][message.index].add(
                message.index if message.reply_to is None else message.reply_to
            )
        else:
            self._labels[message.log][message.index] = message.thread or 0

    def _add_numbers(self, text: str, default_log: str) -> None:
        match = _LINE.fullmatch(text)
        numbers = [int(number) for number in match["numbers"].split()] if match else []
        if match is None or (match["link"] and len(numbers) != 2):
            raise DataError(
                "expected a record, a link such as `LOG:993 1000 -`, or a cluster such as `LOG:993 1000 1004`"
            )
        log = match["log"] or default_log
        if match["link"]:
            self._parents[log][max(numbers)].add(min(numbers))
        elif repeated := [number for number in numbers if number in self._labels[log]]:
            raise DataError(f"line {repeated[0]} of log {log} is in two clusters; a link ends in ` -`")
        else:
            self._labels[log].update(dict.fromkeys(numbers, numbers[0]))

    def threadings(self) -> dict[str, Threading]:
        if mixed := self._parents.keys() & self._labels.keys():
            raise DataError(f"log {min(mixed)} has both links and clusters; give one kind")
        return {
            **{name: Threading.from_parents(dict(parents)) for name, parents in self._parents.items()},
            **{name: Threading(labels, None) for name, labels in self._labels.items()},
        }
