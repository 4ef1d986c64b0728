"""Rescale a network's channels so that int8 loses less. In float it computes just what it did.

The engine rounds a matrix's input by the size of its largest channel, and a few of T5's are far larger than the rest.
Each such channel is shrunk where it is made, and its weights grow to match (SmoothQuant, Xiao et al. 2023).
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from .batches import Encoded
from .network import Network

# A channel that is silent in the sample must not be blown up.
LEAST_SHARE_OF_MEDIAN = 0.1


class _Link(NamedTuple):
    maker: Any  # a norm, or a matrix whose rows are the channels
    readers: list[Any]


def balance(network: Network, sample: Sequence[Encoded]) -> None:
    links = list(_links(network.t5))
    inputs = _input_sizes(network, links, sample)
    for link, sizes in zip(links, inputs, strict=True):
        scales = (sizes / _channel_sizes(torch.cat([reader.weight for reader in link.readers]))).sqrt()
        scales /= scales.median()
        # New parameters, since an output layer may share its own with the embeddings.
        made = link.maker.weight
        link.maker.weight = nn.Parameter(made / (scales if made.dim() == 1 else scales[:, None]))
        for reader in link.readers:
            reader.weight = nn.Parameter(reader.weight * scales)


def _links(t5: Any) -> Iterator[_Link]:
    for block in (*t5.encoder.block, *t5.decoder.block):
        own, dense = block.layer[0].SelfAttention, block.layer[-1].DenseReluDense
        yield _Link(block.layer[0].layer_norm, [own.q, own.k, own.v])
        yield _Link(own.v, [own.o])
        if hasattr(dense, "wi_1"):
            yield _Link(block.layer[-1].layer_norm, [dense.wi_0, dense.wi_1])
            yield _Link(dense.wi_1, [dense.wo])
        else:
            yield _Link(block.layer[-1].layer_norm, [dense.wi])
    crossing = [block.layer[1] for block in t5.decoder.block]
    for layer in crossing:
        yield _Link(layer.layer_norm, [layer.EncDecAttention.q])
        yield _Link(layer.EncDecAttention.v, [layer.EncDecAttention.o])
    memory_readers = [each for layer in crossing for each in (layer.EncDecAttention.k, layer.EncDecAttention.v)]
    yield _Link(t5.encoder.final_layer_norm, memory_readers)
    yield _Link(t5.decoder.final_layer_norm, [t5.lm_head])


def _input_sizes(network: Network, links: Sequence[_Link], sample: Sequence[Encoded]) -> list[Tensor]:
    sizes: dict[int, Tensor] = {}

    def note(at: int, module: nn.Module, given: tuple[Tensor, ...], made: Tensor) -> None:
        sizes[at] = _channel_sizes((made if module is links[at].maker else given[0]).flatten(end_dim=-2))

    # What a matrix makes goes through attention or a gate before it is read.
    watched = [link.readers[0] if isinstance(link.maker, nn.Linear) else link.maker for link in links]
    hooks = [module.register_forward_hook(partial(note, at)) for at, module in enumerate(watched)]
    network.eval()(sample)
    for hook in hooks:
        hook.remove()
    return [sizes[at] for at in range(len(links))]


def _channel_sizes(rows: Tensor) -> Tensor:
    """How large each column gets beside the rest of its row. The fourth power heeds peaks, but no single one."""
    sizes = nn.functional.normalize(rows, dim=1).pow(4).mean(dim=0).pow(0.25)
    return sizes.clamp(min=max(LEAST_SHARE_OF_MEDIAN * float(sizes.median()), 1e-6))
