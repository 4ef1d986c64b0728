"""`ta eval-threads --by`: which files make a system, where the messages come from, and the tables."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from textaccess.chat.annotations import read_threadings
from textaccess.chat.breakdown import MessageProperties, SubRange, break_down, gold_distances
from textaccess.chat.names import log_names
from textaccess.chat.properties import PROPERTIES
from textaccess.metrics.threads import Logs

from .chat_input import read_logs
from .reports import print_table

# property -> system -> sub-ranges
Breakdowns = dict[str, dict[str, list[SubRange]]]


class Breakdown:
    def __init__(self, names: Sequence[str], logs: Sequence[str], reading: dict[str, Any]) -> None:
        self._names, self._logs, self._reading = names, logs, reading
        self._needs_messages = set(names) != {"distance"}
        self._messages = MessageProperties()

    def read_systems(self, files: Sequence[str]) -> dict[str, Logs]:
        """All the files are one system if they share no log. Failing that each folder is one, or else each file."""
        keeps_records = self._needs_messages and not self._logs
        read = [read_threadings([path], self._messages.add if keeps_records else None) for path in files]
        folders = [str(Path(path).parent) for path in files]
        by_folder = [folders] if len(set(folders)) < len(files) else []
        for names in (["TC"] * len(files), *by_folder, log_names(files)):
            logs = [(name, log) for name, own in zip(names, read, strict=True) for log in own]
            if len(set(logs)) == len(logs):
                break
        systems: dict[str, Logs] = {}
        for name, own in zip(names, read, strict=True):
            systems[name] = {**systems.get(name, {}), **own}
        return systems

    def measure(self, systems: Mapping[str, Logs], gold: Logs, gold_files: Sequence[str]) -> Breakdowns:
        if self._needs_messages and not self._messages and (logs := self._logs or _logs_beside(gold_files)):
            for message in chain.from_iterable(chain.from_iterable(read_logs(logs, self._reading))):
                self._messages.add(message)
        breakdowns = {}
        for name in self._names:
            values = gold_distances(gold) if name == "distance" else self._messages.values(name, gold)
            breakdowns[name] = {system: break_down(own, gold, name, values) for system, own in systems.items()}
        return breakdowns


def _logs_beside(gold_files: Sequence[str]) -> list[str]:
    """Ubuntu IRC keeps `DAY.ascii.txt` beside `DAY.annotation.txt`."""
    paths = (path.replace(".annotation.txt", ".ascii.txt") for path in gold_files if ".annotation.txt" in path)
    return [path for path in paths if Path(path).is_file()]


def print_breakdowns(breakdowns: Breakdowns) -> None:
    for name, systems in breakdowns.items():
        rows = [
            [parts[0].range, parts[0].lines, *(part.tc for part in parts)]
            for parts in zip(*systems.values(), strict=True)
        ]
        print()
        print_table([[PROPERTIES[name].title, "lines", *systems], *rows])
