"""Layers that use who spoke and who was named (thesis, section 5.2.1). Place k is k messages back."""

import math

import torch
from torch import Tensor, nn

from textaccess.chat.linker.features import WINDOW
from textaccess.chat.linker.speakers import NOBODY

ATTENTION_HEAD_WIDTH = 64
SHUT_OUT = -1e4


def padding_scores(speakers: Tensor) -> Tensor:
    """Places before a log's start have no speaker, and no chance."""
    return (speakers == NOBODY).float() * SHUT_OUT


def speaker_mask(speakers: Tensor) -> Tensor:
    """[message, i, j] is true if places i and j have one speaker."""
    return speakers[:, :, None] == speakers[:, None, :]


def mention_graph(speakers: Tensor, named: Tensor) -> Tensor:
    """[message, i, j] is true if place i names, directly or softly, the speaker of the earlier place j."""
    first, *others = (name[:, :, None] == speakers[:, None, :] for name in named.unbind(dim=2))
    for names in others:
        first = first | names
    places = torch.arange(speakers.shape[1], device=speakers.device)
    return first & (places[:, None] < places) & (speakers != NOBODY)[:, None, :]


class SpeakerAttention(nn.Module):
    """Self-attention in which a message sees only its own speaker's messages."""

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.project, self.out, self.norm = nn.Linear(width, 3 * inner), nn.Linear(inner, width), nn.LayerNorm(width)
        self.head_width = math.gcd(inner, ATTENTION_HEAD_WIDTH)

    def forward(self, states: Tensor, speakers: Tensor) -> Tensor:
        parts = self.project(states).chunk(3, dim=2)
        queries, keys, values = (part.reshape(*states.shape[:2], -1, self.head_width).transpose(1, 2) for part in parts)
        # Spelled out, since torch's fused attention trains several times as slowly on a CPU at this size.
        mask = (~speaker_mask(speakers))[:, None].to(queries.dtype) * SHUT_OUT
        attended = torch.softmax(queries * self.head_width**-0.5 @ keys.transpose(2, 3) + mask, dim=3) @ values
        return self.norm(states + self.out(attended.transpose(1, 2).flatten(2)))


class MentionConvolution(nn.Module):
    """A relational graph convolution: each message, the mean of those it names, and of those that name it."""

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * inner)

    def forward(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        own, as_named, as_naming = self.project(states).chunk(3, dim=2)
        graph = mention_graph(speakers, named).to(own.dtype)
        for edges, sent in ((graph, as_named), (graph.transpose(1, 2), as_naming)):
            own = own + edges @ sent / edges.sum(dim=2, keepdim=True).clamp(min=1)
        return torch.relu(own)


class SynLSTM(nn.Module):
    """S4DD's two-way LSTM, whose cell takes in the graph's states through a gate of their own."""

    def __init__(self, width: int, graph_width: int, hidden: int) -> None:
        super().__init__()
        self.hidden = hidden
        # The six parts of a step, in order: the input, forget, output and graph gates, then the two new contents.
        self.from_states = nn.Parameter(torch.randn(2, width, 4 * hidden) * width**-0.5)
        self.from_graph = nn.Parameter(torch.randn(2, graph_width, 4 * hidden) * graph_width**-0.5)
        self.from_last = nn.Parameter(torch.randn(2, hidden, 6 * hidden) * hidden**-0.5 / 2)
        self.bias = nn.Parameter(torch.zeros(2, 1, 6 * hidden))

    def forward(self, states: Tensor, graph_states: Tensor) -> Tensor:
        joined = torch.cat([states.to(graph_states.dtype), graph_states], dim=2).transpose(0, 1)
        both_ways = torch.stack([joined, joined.flip(0)])
        driven = torch.baddbmm(self.bias, both_ways.flatten(1, 2), self._input_weights())
        steps = driven.reshape(2, WINDOW, -1, 6 * self.hidden).unbind(dim=1)
        from_last = self.from_last.to(driven.dtype)
        last = cell = torch.zeros_like(steps[0][:, :, : self.hidden])
        outputs = []
        for step in steps:
            gates, contents = torch.baddbmm(step, last, from_last).split([4 * self.hidden, 2 * self.hidden], dim=2)
            let_in, keep, let_out, let_graph = gates.contiguous().sigmoid().split(self.hidden, dim=2)
            new, new_from_graph = contents.contiguous().tanh().split(self.hidden, dim=2)
            cell = keep * cell + let_in * new + let_graph * new_from_graph
            outputs.append(last := let_out * cell.tanh())
        forwards, backwards = torch.stack(outputs, dim=2).unbind(dim=0)
        return torch.cat([forwards, backwards.flip(1)], dim=2)

    def _input_weights(self) -> Tensor:
        """The states drive the input gate and its content, the graph its own pair, and both the other two gates."""
        let_in, keep, let_out, new = self.from_states.split(self.hidden, dim=2)
        let_graph, graph_keep, graph_let_out, new_from_graph = self.from_graph.split(self.hidden, dim=2)
        no_states, no_graph = torch.zeros_like(new), torch.zeros_like(new_from_graph)
        by_states = torch.cat([let_in, keep, let_out, no_states, new, no_states], dim=2)
        by_graph = torch.cat([no_graph, graph_keep, graph_let_out, let_graph, no_graph, new_from_graph], dim=2)
        return torch.cat([by_states, by_graph], dim=1)
