"""Let a converted model try sentences, greedily or by chance."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from textaccess.devices import choose_compute_type
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.tokens import Controls

BATCH_PIECES = 3600
MAX_PIECES = 90


class Sampler:
    def __init__(self, folder: Path, seed: int, device: str, threads: int) -> None:
        self._codec = Codec(folder / SENTENCEPIECE_FILE)
        # One fresh worker, since each worker's generator is seeded once.
        ctranslate2.set_random_seed(seed)
        compute_type = choose_compute_type(device, ctranslate2.get_supported_compute_types(device))
        self._translator = ctranslate2.Translator(str(folder), device, compute_type=compute_type, intra_threads=threads)

    def tries(self, asked: Sequence[tuple[str, Controls]], samples: int = 0) -> list[list[str]]:
        """For each sentence and its controls: so many samples, or with none, the greedy output."""
        codec = self._codec
        hidden = [codec.hide(text, codec.protected_spans(text)) for text, _ in asked]
        results = self._translator.translate_batch(
            [codec.source_pieces(own, controls) for own, (_, controls) in zip(hidden, asked, strict=True) if own],
            max_batch_size=BATCH_PIECES // max(samples, 1),
            batch_type="tokens",
            beam_size=1,
            max_decoding_length=MAX_PIECES,
            use_vmap=True,
            **({"num_hypotheses": samples, "sampling_topk": 5, "sampling_temperature": 0.7} if samples else {}),
        )
        written = (result.hypotheses for result in results)
        return [[own.restore(codec.decode(pieces)) for pieces in next(written)] if own else [] for own in hidden]
