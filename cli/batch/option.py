"""The options that turn a filter into a batch."""

import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from textaccess.errors import UsageError

from ..options import Decorator, stacked

_OPTIONS = stacked(
    click.option(
        "--out-dir",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="Write a result for each file here. Folders and globs are expanded.",
    ),
    click.option("--jobs", type=click.IntRange(1), metavar="N", help="Workers for --out-dir.  [default: all cores]"),
    click.option("--cluster", metavar="ADDRESS", help="Run --out-dir's jobs on this Dask scheduler."),
)


def batchable(ending: Callable[[Mapping[str, Any]], str | None]) -> Decorator:
    """`ending` gives the results' file ending from the command's settings, or None to keep each file's own."""

    def decorate(run: Callable[..., None]) -> Any:
        @functools.wraps(run)
        def command(
            files: tuple[str, ...], out_dir: Path | None, jobs: int | None, cluster: str | None, **settings: Any
        ) -> None:
            if out_dir is None:
                if jobs or cluster:
                    raise UsageError("--jobs and --cluster need --out-dir")
                return run(files, **settings)
            if jobs and cluster:
                raise UsageError("--jobs sets the local workers, so it cannot go with --cluster")
            from .run import run_batch

            return run_batch(run.__module__, files, out_dir, ending(settings), settings, jobs, cluster)

        return _OPTIONS(command)

    return decorate
