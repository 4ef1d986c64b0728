"""One file of a batch. The same function runs here, in a worker process, and on a cluster."""

import importlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textaccess.errors import DataError, TextAccessError
from textaccess.io.atomic import atomic_path

from ..output import Redirection, redirection


@dataclass(frozen=True)
class Job:
    module: str
    settings: dict[str, Any]
    input: Path
    output: Path
    log_name: str


@dataclass
class Outcome:
    job: Job
    warnings: list[str] = field(default_factory=list)
    error: TextAccessError | None = None


def run_job(job: Job) -> Outcome:
    outcome = Outcome(job)
    run = importlib.import_module(job.module).command.callback.__wrapped__
    try:
        with atomic_path(job.output) as partial, partial.open("wb") as stream:
            token = redirection.set(Redirection(stream, outcome.warnings.append, job.log_name))
            try:
                run((str(job.input),), **job.settings)
            finally:
                redirection.reset(token)
    except TextAccessError as error:
        outcome.error = error
    except Exception as error:  # one file must not stop the others, whatever it sets off
        outcome.error = DataError(f"{job.input}: {type(error).__name__}: {error}")
    return outcome
