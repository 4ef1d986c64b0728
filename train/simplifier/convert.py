"""Write a trained network as a CTranslate2 model in int8."""

import copy
import shutil
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import Converter
from ctranslate2.converters.transformers import T5Loader

from textaccess.simplify.codec import END, SENTENCEPIECE_FILE

from .network import Network
from .shortlist import write_vocabulary_map

PAD = "<pad>"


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
        return spec


def convert(network: Network, base: Path, folder: Path) -> None:
    # The converter quantises the weights that it is given in place.
    with torch.no_grad():
        _NetworkConverter(copy.deepcopy(network).cpu()).convert(str(folder), quantization="int8_float32", force=True)
    shutil.copyfile(base / SENTENCEPIECE_FILE, folder / SENTENCEPIECE_FILE)
    if network.shortlist:
        write_vocabulary_map(folder, network.vocabulary[: network.base_size], network.shortlist)
