"""Run a converted model with CTranslate2."""

from collections import ChainMap, OrderedDict, deque
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from textaccess.cores import available_cores
from textaccess.devices import choose_compute_type, choose_device, count_gpus
from textaccess.errors import MissingError, UsageError
from textaccess.models.manifest import damaged
from textaccess.simplify.codec import END
from textaccess.simplify.vocabulary_map import VocabularyMap

BATCH_PIECES = {"cpu": 2048, "cuda": 16384}
# Each worker holds its own working memory.
MAX_DEFAULT_WORKERS = 8
REMEMBERED_OUTPUTS = 4096
MIN_OUTPUT_LIMIT = 24
# Waiting sources start once so few batches are left. It is not the number of workers, so that threads change no output.
LOW_WATER_BATCHES = 2

Key = TypeVar("Key")


class Task(NamedTuple):
    source: tuple[str, ...]
    width: int  # of the beam; 1 is greedy


class Written(NamedTuple):
    pieces: list[str]
    likelihood: float  # the log probability, which only a beam measures


# Best first. What would not end is left out.
Output = list[Written]


class Engine:
    """With `reproducible`, an output does not depend on which sources share its batch."""

    def __init__(
        self, folder: Path, device: str = "auto", threads: int | None = None, gpus: int = 1, reproducible: bool = False
    ) -> None:
        if threads is not None and threads < 1:
            raise UsageError(f"threads must be at least 1, not {threads}")
        self._reproducible = reproducible
        self._vocabulary_map = VocabularyMap(folder)
        self._remembered: OrderedDict[Task, Output] = OrderedDict()
        self.device = choose_device(device, count_gpus() if device != "cpu" else 0, gpus)
        if self.device == "cuda":
            try:
                self._load(folder, device_index=list(range(gpus)))
                list(self.generate([[END]]))  # a missing CUDA library shows only on first use
                return
            except (RuntimeError, ValueError) as error:
                if device == "cuda" or gpus > 1:
                    raise MissingError(f"CUDA does not work here ({error}); use --device cpu") from error
                self.device = "cpu"
        try:
            # Single-threaded workers beat one threaded worker on a model this small.
            self._load(folder, inter_threads=threads or min(available_cores(), MAX_DEFAULT_WORKERS))
        except (RuntimeError, ValueError) as error:
            raise damaged(folder, error) from error

    def _load(self, folder: Path, **workers: Any) -> None:
        import ctranslate2

        compute_type = choose_compute_type(self.device, ctranslate2.get_supported_compute_types(self.device))
        # A GPU's kernels, and so its rounding, change with the size of a batch.
        self._batch_pieces = 1 if self._reproducible and self.device == "cuda" else BATCH_PIECES[self.device]
        self._translator = ctranslate2.Translator(
            str(folder), self.device, compute_type=compute_type, intra_threads=1, max_queued_batches=-1, **workers
        )

    @property
    def workers(self) -> int:
        return self._translator.num_translators

    def generate(self, sources: Iterable[list[str]]) -> Iterator[tuple[int, list[str] | None]]:
        """Yield each source's index and greedy output as they come, or None for one that would not end."""
        found = self.search((source, 1) for source in sources)
        return ((index, output[0].pieces if output else None) for index, output in found)

    def search(self, asked: Iterable[tuple[list[str], int]]) -> Iterator[tuple[int, Output]]:
        """The same for sources that each come with the width of their beam."""
        queue: Queue[int] = Queue(self)
        for index, (source, width) in enumerate(asked):
            queue.add(index, source, width)
        return iter(queue)

    def _batches(self, tasks: Iterable[Task]) -> Iterator[list[Task]]:
        """Group by length, longest first, so that the workers finish together."""

        def kind(task: Task) -> tuple[int, int]:
            return task.width, len(task.source) if self._reproducible else 0

        order = sorted(tasks, key=lambda task: (task.width, len(task.source)), reverse=True)
        while order:
            # A neighbour's vocabulary changes a beam's probabilities a little.
            size = 1 if self._reproducible and order[0].width > 1 else self._batch_pieces // _cost(order[0])
            batch = list(takewhile(lambda task: kind(task) == kind(order[0]), order[: max(1, size)]))
            del order[: len(batch)]
            yield batch

    def _start(self, batch: list[Task]) -> list:
        # Both lengths are given because the engine's defaults cut text without saying so.
        return self._translator.translate_batch(
            [list(task.source) for task in batch],
            asynchronous=True,
            beam_size=batch[0].width,
            num_hypotheses=batch[0].width,
            return_scores=batch[0].width > 1,
            disable_unk=True,
            return_end_token=True,
            use_vmap=True,
            max_input_length=0,
            max_decoding_length=_longest_output(batch[0]),
        )

    def _finish(self, batch: list[Task], results: list) -> dict[Task, Output]:
        """What owes a piece to a neighbour's vocabulary is left out, and so is a task that has nothing else."""
        if len(batch) > 1:
            self._vocabulary_map.load()  # while the workers decode
        try:
            found = [_written(result.result()) for result in results]
        except RuntimeError as error:
            if "out of memory" not in str(error):
                raise
            if len(batch) == 1:
                raise MissingError(f"the {self.device} is out of memory; free some, or use --device cpu") from error
            self._batch_pieces = min(self._batch_pieces, len(batch) * _cost(batch[0]) // 2)
            return dict(ChainMap(*(self._finish(half, self._start(half)) for half in self._batches(batch))))
        outputs = {}
        for task, written in zip(batch, found, strict=True):
            if own := [each for each in written if not batch[1:] or self._vocabulary_map.allows(task.source, each[0])]:
                outputs[task] = [
                    Written(pieces[:-1], likelihood)
                    for pieces, likelihood in own
                    if pieces[-1:] == [END] and len(pieces) <= _longest_output(task)
                ]
        self._remembered.update(outputs)
        while len(self._remembered) > REMEMBERED_OUTPUTS:
            self._remembered.popitem(last=False)
        return outputs


def _written(result: Any) -> list[Written]:
    """The engine's scores are means over the pieces."""
    scored = zip(result.hypotheses, result.scores or [0.0], strict=True)
    return [Written(pieces, score * len(pieces)) for pieces, score in scored]


def _cost(task: Task) -> int:
    return task.width * len(task.source)


def _longest_output(task: Task) -> int:
    """A batch runs until its last output ends, so an output that loops must be stopped early."""
    return max(len(task.source) * 9 // 8 + 4, MIN_OUTPUT_LIMIT)


class Queue(Generic[Key]):
    """Yields each key with its output. What is added meanwhile, such as a retry, joins the work still running."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._keys: dict[Task, list[Key]] = {}
        self._waiting: list[Task] = []
        self._redone: set[Task] = set()
        self._running: deque[tuple[list[Task], list]] = deque()
        self._done: deque[tuple[Key, Output]] = deque()

    def add(self, key: Key, pieces: list[str], width: int = 1) -> None:
        task = Task(tuple(pieces), width)
        try:
            self._done.append((key, self._engine._remembered[task]))
        except KeyError:
            if task not in self._keys:
                self._waiting.append(task)
            self._keys.setdefault(task, []).append(key)

    def __iter__(self) -> Iterator[tuple[Key, Output]]:
        engine = self._engine
        while self._keys or self._done:
            while self._done:
                yield self._done.popleft()
            if len(self._running) <= LOW_WATER_BATCHES:
                self._running += ((batch, engine._start(batch)) for batch in engine._batches(self._waiting))
                self._waiting = []
            if self._running:
                batch, results = self._running.popleft()
                outputs = engine._finish(batch, results)
                for task in batch:
                    if task in outputs:
                        self._done += ((key, outputs[task]) for key in self._keys.pop(task))
                    else:
                        self._redo(task)

    def _redo(self, task: Task) -> None:
        """Among other neighbours first, and then alone."""
        if task in self._redone:
            self._running.append(([task], self._engine._start([task])))
        else:
            self._redone.add(task)
            self._waiting.append(task)
