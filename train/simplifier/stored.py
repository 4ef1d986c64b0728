"""Read a converted model's weights back into a transformers T5, so that training can go on from it."""

import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch

_TYPES = (np.float32, np.int8, np.int16, np.int32)

Weights = dict[str, np.ndarray]


def stored_weights(folder: Path) -> Weights:
    """Read CTranslate2's model.bin, with the int8 matrices turned back into float32."""
    with (folder / "model.bin").open("rb") as stream:

        def number(kind: str) -> int:
            return struct.unpack(kind, stream.read(struct.calcsize(kind)))[0]

        def name() -> str:
            return stream.read(number("H"))[:-1].decode()

        number("I"), name(), number("I")
        weights: dict[str, Any] = {}
        for _ in range(number("I")):
            key, shape = name(), [number("I") for _ in range(number("B"))]
            kind = _TYPES[number("B")]
            weights[key] = np.frombuffer(stream.read(number("I")), kind).reshape(shape)
        for _ in range(number("I")):
            alias = name()
            weights[alias] = weights[name()]
    return {
        key: value / weights[f"{key}_scale"][:, None] if f"{key}_scale" in weights else value
        for key, value in weights.items()
    }


def put_weights(stored: Weights, name: str, *modules: Any) -> None:
    for module, part in zip(modules, np.split(stored[name], len(modules)), strict=True):
        module.weight = torch.nn.Parameter(torch.tensor(part, dtype=torch.float32))


def set_blocks(t5: Any, side: str, blocks: Iterable[Any]) -> None:
    stack = getattr(t5, side)
    stack.block = torch.nn.ModuleList(blocks)
    setattr(t5.config, "num_layers" if side == "encoder" else "num_decoder_layers", len(stack.block))


def put_layers(stored: Weights, t5: Any) -> None:
    """Everything but the embeddings and the output layer. The stored layers may be fewer and narrower."""
    for side, stack in (("encoder", t5.encoder), ("decoder", t5.decoder)):
        set_blocks(
            t5,
            side,
            (each for at, each in enumerate(stack.block) if f"{side}/layer_{at}/ffn/linear_1/weight" in stored),
        )
        put_weights(stored, f"{side}/layer_norm/gamma", stack.final_layer_norm)
        bias = stack.block[0].layer[0].SelfAttention.relative_attention_bias
        put_weights(stored, f"{side}/layer_0/self_attention/relative_attention_bias", bias)
        for index, block in enumerate(stack.block):
            for name, modules in _parts(block, side).items():
                put_weights(stored, f"{side}/layer_{index}/{name}", *modules)


def _parts(block: Any, side: str) -> dict[str, list[Any]]:
    own, dense = block.layer[0].SelfAttention, block.layer[-1].DenseReluDense
    parts = {
        "self_attention/layer_norm/gamma": [block.layer[0].layer_norm],
        "self_attention/linear_0/weight": [own.q, own.k, own.v],
        "self_attention/linear_1/weight": [own.o],
        "ffn/layer_norm/gamma": [block.layer[-1].layer_norm],
        "ffn/linear_1/weight": [dense.wo],
    }
    if hasattr(dense, "wi"):
        parts["ffn/linear_0/weight"] = [dense.wi]
    else:
        parts |= {"ffn/linear_0/weight": [dense.wi_0], "ffn/linear_0_noact/weight": [dense.wi_1]}
    if side == "decoder":
        cross = block.layer[1].EncDecAttention
        parts |= {
            "attention/layer_norm/gamma": [block.layer[1].layer_norm],
            "attention/linear_0/weight": [cross.q],
            "attention/linear_1/weight": [cross.k, cross.v],
            "attention/linear_2/weight": [cross.o],
        }
    return parts
