"""Write a network as ONNX, and read its weights back for fine-tuning."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn

from textaccess.chat.linker.features import ROW_INPUTS, Inputs
from textaccess.models.manifest import damaged

from .network import INPUT_NAMES, Linker


def export(linker: nn.Module, sample: Inputs, file: Path, names: Sequence[str] = INPUT_NAMES) -> None:
    axes = {name: {0: "rows" if name in ROW_INPUTS else "messages"} for name in (*names, "scores")}
    # The word vectors stay in int8 only if the exporter takes them for weights.
    for module in linker.modules():
        for name, buffer in list(module.named_buffers(recurse=False)):
            module.register_buffer(name, buffer, persistent=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # this exporter is deprecated, but keeps the weights' names
        torch.onnx.export(
            linker.cpu().eval(),
            tuple(torch.from_numpy(sample[name]) for name in names),
            str(file),
            input_names=list(names),
            output_names=["scores"],
            dynamic_axes=axes,
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )


def load_weights(linker: Linker, file: Path) -> None:
    graph = onnx.load(file).graph
    weights = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    # The exporter stores equal tensors once.
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in weights:
            weights[node.output[0]] = weights[node.input[0]]
    try:
        linker.load_state_dict({name: weights[name] for name in linker.state_dict()})
    except (KeyError, RuntimeError) as error:
        raise damaged(file.parent, f"{file.name} holds another kind of network") from error
