"""Run a batch: plan it, hand out what is not done, and report."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from textaccess import __version__
from textaccess.chat.names import log_names
from textaccess.cores import available_cores
from textaccess.errors import DataError
from textaccess.io.atomic import remove_leftovers

from ..output import warn
from .job import Job
from .plan import Journal, file_state, find_inputs, output_paths
from .workers import run_locally, run_on_cluster

# Settings that name files. Workers may run in another folder, and a changed file makes results stale.
_FILE_SETTINGS = ("model", "keep_files", "vectors")


def run_batch(
    module: str,
    arguments: Sequence[str],
    out_dir: Path,
    ending: str | None,
    settings: dict[str, Any],
    workers: int | None,
    cluster: str | None,
) -> None:
    out_dir = Path(os.path.abspath(out_dir))
    inputs = find_inputs(arguments, out_dir, is_chat="date_order" in settings)
    outputs = output_paths(inputs, out_dir, ending)
    settings, named_files = _with_absolute_paths(settings)
    common = [__version__, module, settings | {"threads": None}, [file_state(file) for file in named_files]]
    names = dict(zip(inputs, log_names(inputs), strict=True))
    recipes = {path: [common, path, names[path], file_state(path)] for path in inputs}
    journal = Journal(out_dir)
    todo = [
        (path, output) for path, output in zip(inputs, outputs, strict=True) if not journal.has(output, recipes[path])
    ]

    workers = max(1, min(workers or available_cores(), len(todo)))
    if "threads" in settings and not settings["threads"] and (cluster or len(todo) > 1):
        settings["threads"] = 1
    jobs = [Job(module, settings, path, output, names[path]) for path, output in todo]
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # a worker's closed pipe must not end the batch
    failures = []
    outcomes = run_on_cluster(jobs, cluster) if cluster and jobs else run_locally(jobs, workers)
    for outcome in tqdm(outcomes, total=len(inputs), initial=len(inputs) - len(jobs), unit=" files", disable=None):
        for warning in outcome.warnings:
            name = str(outcome.job.input)
            tqdm.write(f"ta: {warning if name in warning else f'{name}: {warning}'}", file=sys.stderr)
        if outcome.error is None:
            journal.add(outcome.job.output, recipes[outcome.job.input])
        elif isinstance(outcome.error, DataError):
            failures.append((str(outcome.job.input), str(outcome.error)))
        else:
            raise outcome.error  # a bad option or a missing model would fail every file
    remove_leftovers(outputs)
    for name, message in sorted(failures):
        warn(message if name in message else f"{name}: {message}")
    if failures:
        raise DataError(f"{len(failures)} of {len(inputs)} files failed; the other results are in {out_dir}")


def _with_absolute_paths(settings: dict[str, Any]) -> tuple[dict[str, Any], list[Path]]:
    files = []

    def absolute(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(absolute, value))
        if value is None or not os.path.exists(value):
            return value
        files.append(Path(value))
        return os.path.abspath(value)

    return {name: absolute(value) if name in _FILE_SETTINGS else value for name, value in settings.items()}, files
