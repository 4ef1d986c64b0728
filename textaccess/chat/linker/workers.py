"""Run a network on other threads while this one makes its next inputs."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

from textaccess.chat.linker.features import Floats, Inputs

T = TypeVar("T")
Network = Callable[[Inputs], Floats]

# A worker must win the interpreter's lock to start and to finish, so it needs some slack.
BLOCKS_AHEAD = 2


def scored(network: Network, jobs: Iterable[tuple[T, Inputs]], pool: Executor | None) -> Iterator[tuple[T, Floats]]:
    """Each job's label with its scores, in order. Without a pool, this thread does the work."""
    if pool is None:
        yield from ((label, network(inputs)) for label, inputs in jobs)
        return
    running: deque[tuple[T, Future[Floats]]] = deque()
    for label, inputs in jobs:
        running.append((label, pool.submit(network, inputs)))
        while running and (len(running) > BLOCKS_AHEAD or running[0][1].done()):
            label, future = running.popleft()
            yield label, future.result()
    yield from ((label, future.result()) for label, future in running)
