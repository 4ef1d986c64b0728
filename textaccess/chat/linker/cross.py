"""The cross-encoder family: a BERT-like model on CTranslate2 reads each pair, and a head scores the window."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np

from textaccess.chat.linker.features import WINDOW, Floats, Inputs
from textaccess.chat.linker.pair_texts import TextBlocks, encode_pairs, for_pairs
from textaccess.chat.linker.runtime import load_network
from textaccess.chat.linker.stored import LogScorer, Stored
from textaccess.chat.linker.tracker import Tracker
from textaccess.chat.linker.vocabulary import VOCABULARY_FILE, Vocabulary
from textaccess.chat.message import Message
from textaccess.cores import available_cores
from textaccess.devices import choose_compute_type, count_gpus
from textaccess.errors import MissingError
from textaccess.models.manifest import damaged

ENCODER_FILES = ("model.bin", "config.json", "vocabulary.json")
TOKENIZER_FILE, HEAD_FILE = "tokenizer.json", "head.onnx"


class CrossScorer:
    def __init__(self, stored: Stored, threads: int | None, device: str) -> None:
        from tokenizers import Tokenizer

        self._vocabulary = Vocabulary.read(stored.file(VOCABULARY_FILE))
        self._tokenizer = for_pairs(Tokenizer.from_file(str(stored.file(TOKENIZER_FILE))), stored.setting("max_tokens"))
        self._pooling, self._has_segments = stored.setting("pooling"), stored.setting("segments")
        self._head = load_network(stored.file(HEAD_FILE), threads=1)
        if device == "cuda" or (device == "auto" and count_gpus()):
            try:
                self._load(stored, "cuda", threads)
                return
            except (RuntimeError, ValueError) as error:
                if device == "cuda":
                    raise MissingError(f"CUDA does not work here ({error}); use --device cpu") from error
        try:
            self._load(stored, "cpu", threads)
        except (RuntimeError, ValueError) as error:
            raise damaged(stored.folder, error) from error

    def _load(self, stored: Stored, device: str, threads: int | None) -> None:
        import ctranslate2

        supported = ctranslate2.get_supported_compute_types(device)
        with ExitStack() as opened:
            self._encoder = ctranslate2.Encoder(
                str(stored.folder),
                device=device,
                compute_type=choose_compute_type(device, supported),
                intra_threads=threads or available_cores(),
                files={name: opened.enter_context(stored.file(name).open("rb")) for name in ENCODER_FILES},
            )
        self._encode([self._tokenizer.encode("", "")])  # a missing CUDA library shows only on first use

    def open_log(self, shared: dict[str, Any] | None = None) -> LogScorer:
        tracker, blocks = Tracker(self._vocabulary), TextBlocks()

        def score(messages: Sequence[Message]) -> Iterator[Floats]:
            described = ((row, message) for message in messages if (row := tracker.describe(message)))
            return map(self.network, blocks.inputs(described))

        return score

    def network(self, inputs: Inputs) -> Floats:
        """Each message goes through alone, so that its scores do not depend on where the blocks were cut."""
        scores = []
        for candidates, speakers in zip(inputs["candidates"], inputs["speakers"], strict=True):
            states = self._encode(encode_pairs(self._tokenizer, inputs["texts"], candidates, speakers))
            window = {
                "states": np.pad(states, ((0, WINDOW - len(states)), (0, 0))),
                "speakers": speakers,
                "names": inputs["named"][candidates],
            }
            scores.append(self._head({name: values[None] for name, values in window.items()}))
        return np.concatenate(scores)

    def _encode(self, pairs: Sequence[Any]) -> Floats:
        import ctranslate2

        segments = [pair.type_ids if self._has_segments else [0] * len(pair) for pair in pairs]
        output = self._encoder.forward_batch([pair.ids for pair in pairs], token_type_ids=segments).last_hidden_state
        tokens = np.array(output.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu))
        if self._pooling == "cls":
            return tokens[:, 0]
        return np.stack([own[: len(pair)].mean(axis=0) for own, pair in zip(tokens, pairs, strict=True)])
