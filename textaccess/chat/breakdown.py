"""Thread Correctness along a dialogue property (thesis, section 5.3.1)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from textaccess.chat.annotations import pair_logs
from textaccess.chat.message import Message
from textaccess.chat.properties import PROPERTIES, DialogueWindow, antecedent_distance
from textaccess.errors import DataError
from textaccess.metrics.threads import Logs, annotated_only, thread_correctness

# For each gold log, a property's value at each line that has one.
LineValues = Mapping[str, Mapping[int, int]]


@dataclass(frozen=True)
class SubRange:
    """`tc` is None where there are no lines."""

    range: str
    lines: int
    tc: float | None


class MessageProperties:
    """Measures the messages of any logs as they are read."""

    def __init__(self) -> None:
        self._windows: defaultdict[str, DialogueWindow] = defaultdict(DialogueWindow)
        self._logs: defaultdict[str, dict[int | None, dict[str, int] | None]] = defaultdict(dict)

    def __bool__(self) -> bool:
        return bool(self._logs)

    def add(self, message: Message) -> None:
        """A line that comes again, as in a second system's records, is passed over."""
        if message.index not in self._logs[message.log]:
            self._logs[message.log][message.index] = self._windows[message.log].add(message)

    def values(self, name: str, gold: Logs) -> LineValues:
        """Events have no value."""
        paired, found = pair_logs(self._logs, gold), {}
        for log in gold:
            lines = paired.get(log, {})
            if missing := gold[log].threads.keys() - lines.keys():
                raise DataError(
                    f"--by {name} needs the messages, but line {min(missing)} of log {log} was not given; "
                    "give the records of `ta disentangle`, or the logs with --logs FILE..."
                )
            found[log] = {line: own[name] for line in gold[log].threads if (own := lines[line])}
        return found


def gold_distances(gold: Logs) -> LineValues:
    if any(log.parents is None for log in gold.values()):
        raise DataError("antecedent distance needs gold links, but the gold has only clusters")
    return {
        name: {line: antecedent_distance(line, parents) for line, parents in (log.parents or {}).items()}
        for name, log in gold.items()
    }


def break_down(predicted: Logs, gold: Logs, name: str, values: LineValues) -> list[SubRange]:
    """The mean Thread Correctness in each sub-range of the property. The logs are already paired by name."""
    along = PROPERTIES[name]
    scores: list[list[float]] = [[] for _ in along.labels]
    for log, own in annotated_only(predicted, gold).items():
        correctness = thread_correctness(own.threads, gold[log].threads)
        for line, value in values[log].items():
            scores[along.sub_range(value)].append(correctness[line])
    return [
        SubRange(label, len(own), 100 * fmean(own) if own else None)
        for label, own in zip(along.labels, scores, strict=True)
    ]
