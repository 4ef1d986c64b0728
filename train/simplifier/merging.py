"""Make a trained T5 smaller by merging neighbouring layers, which loses far less than dropping some.

A merged layer keeps the most useful heads and neurons of the layers that it replaces. Least squares then fits its
matrices, so that on a sample its output is as near as can be to theirs. Training must still follow.
"""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from textaccess.errors import UsageError

from .batches import Encoded
from .network import Network
from .regression import best_units, least_squares
from .settings import Size
from .stored import set_blocks


class _Batch(NamedTuple):
    """What a stack reads."""

    states: Tensor
    mask: Tensor
    attending: dict[str, Tensor]  # the arguments of a decoder's attention to the encoder


@torch.no_grad()
def shrink(network: Network, encoder: Size | None, decoder: Size | None, sample: Sequence[Sequence[Encoded]]) -> None:
    t5 = network.eval().t5
    if encoder:
        stack = _Stack(t5.encoder, [_Batch(*network.embedded_sources(batch), {}) for batch in sample])
        # An encoder misses its later layers less, and a decoder its earlier ones.
        set_blocks(t5, "encoder", stack.merged(_group_sizes(t5.encoder, encoder), encoder.width))
    if decoder:
        batches = [
            _Batch(
                t5.shared(read.previous),
                read.targets != 0,
                {"key_value_states": read.memory, "mask": _blocked(read.mask[:, None, None])},
            )
            for read in map(network.read, sample)
        ]
        sizes = _group_sizes(t5.decoder, decoder)[::-1]
        set_blocks(t5, "decoder", _Stack(t5.decoder, batches).merged(sizes, decoder.width))


def _group_sizes(stack: Any, size: Size) -> list[int]:
    """How many layers each new one replaces, fewest first."""
    own = Size(len(stack.block), _writer(_core(stack.block[0].layer[-1])).weight.shape[1])
    if size.layers > own.layers or size.width > own.width * (own.layers // size.layers):
        raise UsageError(f"{size.layers}x{size.width} cannot be merged from {own.layers}x{own.width}; ask for less")
    return [(len(stack.block) + index) // size.layers for index in range(size.layers)]


@dataclass
class _Stack:
    """An encoder or a decoder with its sample. States are those of all the sample's pieces, laid end to end."""

    module: Any
    batches: Sequence[_Batch]

    def merged(self, sizes: Sequence[int], width: int) -> list[Any]:
        old = new = torch.cat([batch.states[batch.mask] for batch in self.batches])
        blocks, merged = iter(self.module.block), []
        for size in sizes:
            group = [next(blocks) for _ in range(size)]
            merged.append(copy.deepcopy(group[0]))
            wanted, read, added = old, {}, {}
            for part in (part for block in group for part in block.layer):
                read[part] = part.layer_norm(old)
                added[part] = _writer(_core(part))(self._features(_core(part), read[part]))
                old = old + added[part]
            for place, part in enumerate(merged[-1].layer):
                replaced = [block.layer[place] for block in group]
                wanted = wanted + sum(added[each] for each in replaced)
                normed = part.layer_norm(new)
                cores = [_reading(_core(each), least_squares(normed, read[each])) for each in replaced]
                features = torch.cat([self._features(core, normed) for core in cores], dim=1)
                new = new + _fit(_core(part), cores, features, wanted - new, old, width)
        return merged

    def _features(self, core: Any, normed: Tensor) -> Tensor:
        """What the output matrix of an attention or a feed-forward part reads."""
        found: list[Tensor] = []
        with _writer(core).register_forward_pre_hook(lambda _, given: found.append(given[0])):
            if _is_feed_forward(core):
                core(normed)
                return found[0]
            counts = [int(batch.mask.sum()) for batch in self.batches]
            for batch, rows in zip(self.batches, normed.split(counts), strict=True):
                padded = torch.zeros_like(batch.states).masked_scatter(batch.mask[..., None], rows)
                core(padded, **(batch.attending if _crosses(core) else self._own_attention(batch)))
        return torch.cat([each[batch.mask] for each, batch in zip(found, self.batches, strict=True)])

    def _own_attention(self, batch: _Batch) -> dict[str, Tensor]:
        length, first = batch.mask.shape[1], _core(self.module.block[0].layer[0])
        seen = batch.mask[:, None, None].expand(-1, 1, length, -1)
        return {
            "mask": _blocked(seen.tril() if first.is_decoder else seen),
            "position_bias": first.compute_bias(length, length),
        }


def _fit(core: Any, replaced: Sequence[Any], features: Tensor, wanted: Tensor, states: Tensor, width: int) -> Tensor:
    """Give `core` the units of `replaced` that write `wanted` best, and return what it then writes."""
    # Each piece counts alike, however large its states are, and so does each channel.
    weights = 1 / states.norm(dim=1, keepdim=True)
    weighted, wanted = features * weights, wanted * weights
    kept = _kept_columns(core, weighted, wanted / (states * weights).std(dim=0), width)
    for name in _readers(core):
        getattr(core, name).weight = nn.Parameter(torch.cat([getattr(each, name).weight for each in replaced])[kept])
    before = torch.cat([_writer(each).weight for each in replaced], dim=1)[:, kept]
    fitted = least_squares(weighted[:, kept], wanted, before.T)
    _writer(core).weight = nn.Parameter(fitted.T.contiguous())
    return features[:, kept] @ fitted


def _kept_columns(core: Any, features: Tensor, wanted: Tensor, width: int) -> Tensor:
    columns = torch.arange(features.shape[1], device=features.device)
    if _is_feed_forward(core):
        return best_units(features, wanted, columns[:, None], width).flatten()
    heads = columns.view(-1, core.key_value_proj_dim)
    # The position bias belongs to a head's place, so each place keeps one of its own heads.
    places = None if _crosses(core) else columns[: len(heads)] % core.n_heads
    return best_units(features, wanted, heads, core.n_heads, places).flatten()


def _reading(core: Any, translation: Tensor) -> Any:
    """A copy that reads other states, which `translation` turns into those that it is used to."""
    core = copy.deepcopy(core)
    for name in ["q"] if _crosses(core) else _readers(core):
        getattr(core, name).weight.data @= translation.T
    return core


def _blocked(seen: Tensor) -> Tensor:
    return torch.where(seen, 0.0, torch.finfo(torch.float32).min)


def _core(part: Any) -> Any:
    """The attention or the feed-forward network of a part, without its norm."""
    return next(part.children())


def _is_feed_forward(core: Any) -> bool:
    return hasattr(core, "wo")


def _crosses(core: Any) -> bool:
    return not _is_feed_forward(core) and core.is_decoder and not core.is_causal


def _writer(core: Any) -> Any:
    return core.wo if _is_feed_forward(core) else core.o


def _readers(core: Any) -> Iterator[str]:
    return (
        name for name, child in core.named_children() if isinstance(child, nn.Linear) and child is not _writer(core)
    )
