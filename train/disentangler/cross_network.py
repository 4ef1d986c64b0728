"""The thesis's cross-encoder: a BERT-like model reads each message together with each of its candidates."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from textaccess.chat.linker.cross import HEAD_FILE, TOKENIZER_FILE
from textaccess.chat.linker.features import WINDOW
from textaccess.chat.linker.pair_texts import encode_pairs, for_pairs
from textaccess.chat.linker.speakers import NOBODY
from textaccess.errors import MissingError, UsageError

from .export import export
from .heads import HEADS
from .settings import Settings

# Pairs of like length go through together, which saves most of the padding.
GROUP_PAIRS = {"cpu": 25, "cuda": 200}
QUANTIZATION = "int8_float32"
CONVERTIBLE = ("bert", "distilbert", "roberta", "xlm-roberta", "camembert")


class CrossLinker(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._name, self._pooling = settings.encoder, settings.pooling
        self._own_tokenizer, self.encoder = _pretrained(settings.encoder)
        config = self.encoder.config
        longest = min(self._own_tokenizer.model_max_length, getattr(config, "max_position_embeddings", 512))
        if settings.max_tokens > longest:
            raise UsageError(f"{settings.encoder} reads at most {longest} tokens; lower --max-tokens")
        self._tokenizer = for_pairs(self._own_tokenizer.backend_tokenizer, settings.max_tokens)
        self._has_segments = getattr(config, "type_vocab_size", 0) > 1
        self.head = HEADS[settings.head](config.hidden_size)
        self.settings = {
            "family": "cross",
            "head": settings.head,
            "pooling": settings.pooling,
            "max_tokens": settings.max_tokens,
            "segments": self._has_segments,
        }

    def forward(self, texts: np.ndarray, named: Tensor, candidates: Tensor, speakers: Tensor) -> Tensor:
        windows = zip(candidates.cpu().numpy(), speakers.cpu().numpy(), strict=True)
        pairs = [pair for window in windows for pair in encode_pairs(self._tokenizer, texts, *window)]
        order = np.argsort([len(pair) for pair in pairs], kind="stable")
        size = GROUP_PAIRS[speakers.device.type]
        groups = ([pairs[at] for at in order[start : start + size]] for start in range(0, len(order), size))
        encoded = torch.cat([self._encode(group, speakers.device) for group in groups])
        states = encoded.new_zeros(*speakers.shape, encoded.shape[1])
        states[speakers != NOBODY] = encoded[torch.from_numpy(order.argsort()).to(speakers.device)]
        return self.head(states, speakers, named[candidates])

    def _encode(self, pairs: Sequence[Any], device: torch.device) -> Tensor:
        def padded(field: str, padding: int = 0) -> Tensor:
            rows = [torch.tensor(getattr(pair, field)) for pair in pairs]
            return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding).to(device)

        mask, ids = padded("attention_mask"), padded("ids", self._own_tokenizer.pad_token_id)
        segments = {"token_type_ids": padded("type_ids")} if self._has_segments else {}
        tokens = self.encoder(input_ids=ids, attention_mask=mask, **segments).last_hidden_state
        if self._pooling == "cls":
            return tokens[:, 0]
        return (tokens * mask[:, :, None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)

    def save(self, folder: Path) -> None:
        """The encoder in CTranslate2's int8, the head as ONNX, and the tokenizer."""
        from ctranslate2.converters import TransformersConverter

        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            self.encoder.save_pretrained(scratch)
            self._own_tokenizer.save_pretrained(scratch)
            TransformersConverter(scratch).convert(str(folder), quantization=QUANTIZATION, force=True)
        self._tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
        sample = {
            "states": np.zeros((2, WINDOW, self.encoder.config.hidden_size), np.float32),
            "speakers": np.zeros((2, WINDOW), np.int32),
            "names": np.zeros((2, WINDOW, 3), np.int32),
        }
        export(self.head, sample, folder / HEAD_FILE, list(sample))


def _pretrained(name: str) -> tuple[Any, Any]:
    from transformers import AutoConfig, AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()  # it would list the pretraining heads that are left out
    try:
        kind = AutoConfig.from_pretrained(name).model_type
        if kind in CONVERTIBLE:
            return AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name, use_safetensors=True).float()
    except (OSError, ValueError) as error:
        raise MissingError(f"cannot load {name}; give --encoder a BERT-like model's folder or id") from error
    raise UsageError(f"{name} is a {kind} model, and CTranslate2's encoder runs these: {', '.join(CONVERTIBLE)}")
