"""Run a converted model with CTranslate2."""

from collections import ChainMap, OrderedDict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, TypeVar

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
Source = tuple[str, ...]
Output = list[str] | None  # None if it would not end


class Engine:
    """Decodes greedily. With `reproducible`, an output does not depend on which sources share its batch."""

    def __init__(
        self, folder: Path, device: str = "auto", threads: int | None = None, gpus: int = 1, reproducible: bool = False
    ) -> None:
        if threads is not None and threads < 1:
            raise UsageError(f"threads must be at least 1, not {threads}")
        self._reproducible = reproducible
        self._vocabulary_map = VocabularyMap(folder)
        self._remembered: OrderedDict[Source, Output] = OrderedDict()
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

    def generate(self, sources: Sequence[list[str]]) -> Iterator[tuple[int, Output]]:
        """Yield each source's index and output as they come."""
        queue: Queue[int] = Queue(self)
        for index, source in enumerate(sources):
            queue.add(index, source)
        return iter(queue)

    def _batches(self, sources: Iterable[Source]) -> Iterator[list[Source]]:
        """Group by length, longest first, so that the workers finish together."""
        order = sorted(sources, key=len, reverse=True)
        while order:
            batch = order[: max(1, self._batch_pieces // len(order[0]))]
            if self._reproducible:
                batch = list(takewhile(lambda source: len(source) == len(order[0]), batch))
            del order[: len(batch)]
            yield batch

    def _start(self, batch: list[Source]) -> list:
        # Both lengths are given because the engine's defaults cut text without saying so.
        return self._translator.translate_batch(
            [list(source) for source in batch],
            asynchronous=True,
            beam_size=1,
            disable_unk=True,
            return_end_token=True,
            use_vmap=True,
            max_input_length=0,
            max_decoding_length=_longest_output(batch[0]),
        )

    def _finish(self, batch: list[Source], results: list) -> dict[Source, Output]:
        """An output that owes a piece to a neighbour's vocabulary is left out."""
        if len(batch) > 1:
            self._vocabulary_map.load()  # while the workers decode
        try:
            written = [result.result().hypotheses[0] for result in results]
        except RuntimeError as error:
            if "out of memory" not in str(error):
                raise
            if len(batch) == 1:
                raise MissingError(f"the {self.device} is out of memory; free some, or use --device cpu") from error
            self._batch_pieces = min(self._batch_pieces, len(batch) * len(batch[0]) // 2)
            return dict(ChainMap(*(self._finish(half, self._start(half)) for half in self._batches(batch))))
        outputs = {
            source: pieces[:-1] if pieces[-1:] == [END] and len(pieces) <= _longest_output(source) else None
            for source, pieces in zip(batch, written, strict=True)
            if len(batch) == 1 or self._vocabulary_map.allows(source, pieces)
        }
        self._remembered.update(outputs)
        while len(self._remembered) > REMEMBERED_OUTPUTS:
            self._remembered.popitem(last=False)
        return outputs


def _longest_output(source: Source) -> int:
    """A batch runs until its last output ends, so an output that loops must be stopped early."""
    return max(len(source) * 9 // 8 + 4, MIN_OUTPUT_LIMIT)


class Queue(Generic[Key]):
    """Yields each key with its output. What is added meanwhile, such as a retry, joins the work still running."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._keys: dict[Source, list[Key]] = {}
        self._waiting: list[Source] = []
        self._redone: set[Source] = set()
        self._running: deque[tuple[list[Source], list]] = deque()
        self._done: deque[tuple[Key, Output]] = deque()

    def add(self, key: Key, pieces: list[str]) -> None:
        source = tuple(pieces)
        try:
            self._done.append((key, self._engine._remembered[source]))
        except KeyError:
            if source not in self._keys:
                self._waiting.append(source)
            self._keys.setdefault(source, []).append(key)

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
                for source in batch:
                    if source in outputs:
                        self._done += ((key, outputs[source]) for key in self._keys.pop(source))
                    else:
                        self._redo(source)

    def _redo(self, source: Source) -> None:
        """Among other neighbours first, and then alone."""
        if source in self._redone:
            self._running.append(([source], self._engine._start([source])))
        else:
            self._redone.add(source)
            self._waiting.append(source)
