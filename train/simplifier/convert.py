"""Write a trained network as a CTranslate2 model in int8."""

import copy
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import Converter
from ctranslate2.converters.transformers import T5Loader
from ctranslate2.specs.model_spec import visit_spec

from textaccess.simplify.codec import END, SENTENCEPIECE_FILE

from .balancing import balance
from .batches import Encoded
from .network import Network
from .shortlist import write_vocabulary_map

PAD = "<pad>"
# Not 127. A CPU without VNNI adds pairs of products in 16 bits, which two large weights overflow.
LARGEST_WEIGHT = 90


class _NetworkConverter(Converter):
    def __init__(self, network: Network) -> None:
        self._network = network

    def _load(self) -> Any:
        network, t5 = self._network, self._network.t5
        spec = T5Loader().get_model_spec(t5)
        added = network.added_embeddings()
        embeddings = torch.cat([t5.shared.weight[: network.base_size], added])
        # One table for both sides is stored once. The added tokens get the output row of padding, never written.
        spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = embeddings
        never = t5.lm_head.weight[network.vocabulary.index(PAD)].expand(len(added), -1)
        spec.decoder.projection.weight = torch.cat([t5.lm_head.weight[: network.base_size], never])
        spec.register_source_vocabulary(network.vocabulary)
        spec.register_target_vocabulary(network.vocabulary)
        spec.config.bos_token = spec.config.decoder_start_token = PAD
        spec.config.eos_token, spec.config.unk_token = END, "<unk>"
        visit_spec(spec, _round_to_int8)
        return spec


def _round_to_int8(layer: Any, name: str, value: Any) -> None:
    if name.endswith("/weight") and hasattr(layer, "weight_scale"):
        # Embeddings are looked up and never multiplied.
        scales = (127 if "embeddings" in name else LARGEST_WEIGHT) / value.abs().amax(dim=1).clamp(min=1e-9)
        layer.weight, layer.weight_scale = (value * scales[:, None]).round().to(torch.int8), scales


def convert(network: Network, base: Path, folder: Path, sample: Sequence[Encoded]) -> None:
    """`sample` holds pairs like those that the model will get."""
    with torch.no_grad():
        balanced = copy.deepcopy(network).cpu()
        balance(balanced, sample)
        _NetworkConverter(balanced).convert(str(folder), force=True)
    shutil.copyfile(base / SENTENCEPIECE_FILE, folder / SENTENCEPIECE_FILE)
    if network.shortlist:
        write_vocabulary_map(folder, network.vocabulary[: network.base_size], network.shortlist)
