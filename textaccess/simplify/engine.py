"""Run a converted model with CTranslate2."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from textaccess.cores import available_cores
from textaccess.errors import MissingError, UsageError
from textaccess.models.manifest import damaged
from textaccess.simplify.codec import END

DEVICES = ("auto", "cpu", "cuda")
CPU_BATCH_PIECES = 2048
GPU_BATCH_PIECES = 16384
# Each worker holds its own working memory.
MAX_DEFAULT_WORKERS = 8


class Engine:
    def __init__(self, folder: Path, device: str = "auto", threads: int | None = None) -> None:
        import ctranslate2

        if threads is not None and threads < 1:
            raise UsageError(f"threads must be at least 1, not {threads}")
        self.device = choose_device(device, ctranslate2.get_cuda_device_count() if device != "cpu" else 0)
        if self.device == "cuda":
            try:
                self._load(folder, workers=1)
                list(self.generate([[END]]))  # a missing CUDA library shows only on first use
                return
            except (RuntimeError, ValueError) as error:
                if device == "cuda":
                    raise MissingError(f"CUDA does not work here ({error}); use --device cpu") from error
                self.device = "cpu"
        try:
            self._load(folder, workers=threads or min(available_cores(), MAX_DEFAULT_WORKERS))
        except (RuntimeError, ValueError) as error:
            raise damaged(folder, error) from error

    def _load(self, folder: Path, workers: int) -> None:
        import ctranslate2

        compute_type = choose_compute_type(self.device, ctranslate2.get_supported_compute_types(self.device))
        self._batch_pieces = CPU_BATCH_PIECES if self.device == "cpu" else GPU_BATCH_PIECES
        # Single-threaded workers beat one threaded worker on a model this small.
        self._translator = ctranslate2.Translator(
            str(folder),
            device=self.device,
            compute_type=compute_type,
            inter_threads=workers,
            intra_threads=1,
            max_queued_batches=-1,
        )

    def generate(self, sources: Sequence[list[str]]) -> Iterator[tuple[int, list[str] | None]]:
        """Decode greedily. Yield each source's index and output as they come, None if it would not end."""
        running = [(batch, self._start([sources[index] for index in batch])) for batch in self._batches(sources)]
        for batch, results in running:
            for index, result in zip(batch, results, strict=True):
                pieces = result.result().hypotheses[0]
                yield index, pieces[:-1] if pieces[-1:] == [END] else None

    def _start(self, batch: list[list[str]]) -> list:
        # Both lengths are given because the engine's defaults cut text without saying so.
        return self._translator.translate_batch(
            batch,
            asynchronous=True,
            beam_size=1,
            disable_unk=True,
            return_end_token=True,
            max_input_length=0,
            max_decoding_length=len(batch[0]) * 4 // 3 + 8,
        )

    def _batches(self, sources: Sequence[list[str]]) -> list[list[int]]:
        """Group indices by length, longest first, so that the workers finish together."""
        order = sorted(range(len(sources)), key=lambda index: -len(sources[index]))
        batches = []
        while order:
            size = max(1, self._batch_pieces // len(sources[order[0]]))
            batches.append(order[:size])
            del order[:size]
        return batches


def choose_device(asked: str, gpus: int) -> str:
    if asked not in DEVICES:
        raise UsageError(f"there is no device {asked!r}; choose from {', '.join(DEVICES)}")
    if asked == "cuda" and not gpus:
        raise MissingError("no CUDA device was found; use --device cpu")
    return "cuda" if asked != "cpu" and gpus else "cpu"


def choose_compute_type(device: str, supported: set[str]) -> str:
    """Never float16, in which T5 overflows."""
    preferred = "int8_float32" if device == "cpu" else "bfloat16"
    return preferred if preferred in supported else "float32"
