"""Where the jobs run: in this process, in local workers, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

from textaccess.errors import DataError, MissingError, require_extra

from .job import Job, Outcome, run_job

CONNECT_SECONDS = 10


def run_locally(jobs: Sequence[Job], workers: int) -> Iterator[Outcome]:
    if workers == 1:
        yield from map(run_job, jobs)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_parent)
    try:
        futures = {pool.submit(run_job, job): job for job in jobs}
        for future in as_completed(futures):
            try:
                yield future.result()
            except BrokenExecutor:
                yield _lost(futures[future], "a worker was killed")
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def run_on_cluster(jobs: Sequence[Job], address: str) -> Iterator[Outcome]:
    """The workers need textaccess, and the same paths. The scheduler reruns the jobs of one that dies."""
    require_extra("cluster", "distributed")
    import distributed

    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except (OSError, ValueError, TypeError) as error:
        raise MissingError(
            f"no Dask scheduler with a worker answers at {address}; start one, or drop --cluster"
        ) from error
    with client:
        futures = dict(zip(client.map(run_job, jobs, pure=False), jobs, strict=True))
        for future in distributed.as_completed(futures):
            try:
                yield future.result()
            except Exception as error:  # whatever the worker or the connection raised
                yield _lost(futures[future], f"the cluster could not run it ({type(error).__name__})")


def _lost(job: Job, reason: str) -> Outcome:
    return Outcome(job, error=DataError(f"{job.input}: {reason}; run the command again"))
