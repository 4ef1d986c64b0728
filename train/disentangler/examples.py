"""The networks' inputs for annotated messages, with what is right for each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from textaccess.chat.linker.decoding import Decoder, Decoding
from textaccess.chat.linker.features import HISTORY, ROW_INPUTS, WINDOW, Floats, Inputs
from textaccess.chat.linker.pair_texts import TextBlocks
from textaccess.chat.linker.scoring import Blocks
from textaccess.chat.linker.tracker import Row, Tracker
from textaccess.chat.linker.vocabulary import Vocabulary
from textaccess.chat.linker.workers import Network
from textaccess.chat.message import Message
from textaccess.metrics.links import Parents, connected_lines

# Messages before the first annotated one that are scored, so that the draft threads have formed.
LEAD_IN = 64
RUN_MESSAGES = 8


@dataclass
class Examples:
    """Consecutive messages. `indices` are their line numbers; the masks are over their candidates."""

    inputs: Inputs
    indices: list[int]
    is_parent: np.ndarray
    in_thread: np.ndarray

    def runs(self, length: int = RUN_MESSAGES) -> Iterator["Examples"]:
        """Short runs mix better in a batch than whole blocks, and still share most of their candidates."""
        return (piece for piece in self.pieces(length) if piece.is_parent.any())

    def pieces(self, length: int) -> Iterator["Examples"]:
        for start in range(0, len(self.indices), length):
            new, rows = slice(start, start + length), slice(start, start + length + HISTORY)
            inputs = {name: values[rows if name in ROW_INPUTS else new] for name, values in self.inputs.items()}
            inputs["candidates"] = inputs["candidates"] - start
            yield Examples(inputs, self.indices[new], self.is_parent[new], self.in_thread[new])


def log_examples(
    messages: Sequence[Message], parents: Parents, vocabulary: Vocabulary, first: Network | None
) -> list[Examples]:
    described = _described(messages, parents, vocabulary)
    return _with_targets(Blocks(vocabulary, first).inputs(row for row, _ in described), described, parents)


def text_examples(messages: Sequence[Message], parents: Parents, vocabulary: Vocabulary) -> list[Examples]:
    described = _described(messages, parents, vocabulary)
    return _with_targets(TextBlocks().inputs(described), described, parents)


def _described(messages: Sequence[Message], parents: Parents, vocabulary: Vocabulary) -> list[tuple[Row, Message]]:
    tracker = Tracker(vocabulary)
    described = [(row, message) for message in messages if (row := tracker.describe(message))]
    annotated = [at for at, (_, message) in enumerate(described) if message.index in parents]
    return described[max(0, annotated[0] - LEAD_IN) : annotated[-1] + 1] if annotated else []


def _with_targets(
    blocks: Iterable[Inputs], described: Sequence[tuple[Row, Message]], parents: Parents
) -> list[Examples]:
    indices = [message.index or 0 for _, message in described]
    is_parent, in_thread = _targets(indices, parents)
    examples = []
    start = 0
    for inputs in blocks:
        part = slice(start, start := start + len(inputs["candidates"]))
        examples.append(Examples(inputs, indices[part], is_parent[part], in_thread[part]))
    return examples


def _targets(indices: Sequence[int], parents: Parents) -> tuple[np.ndarray, np.ndarray]:
    """A message whose parents are out of reach should join its thread if it can, or else start one."""
    linked = {parent: {parent} for own in parents.values() for parent in own} | parents
    threads = connected_lines(linked)
    is_parent, in_thread = np.zeros((2, len(indices), WINDOW), bool)
    for at, index in enumerate(indices):
        if index not in parents:
            continue
        candidates = indices[max(0, at - HISTORY) : at + 1][::-1]
        right = [candidate in parents[index] for candidate in candidates]
        together = [right[0]] + [
            threads.get(candidate) == threads[index] and not right[0] for candidate in candidates[1:]
        ]
        together[0] = not any(together[1:])
        is_parent[at, : len(candidates)] = right if any(right) else together
        in_thread[at, : len(candidates)] = together
    return is_parent, in_thread | is_parent


def predicted_parents(
    lines: Iterable[int], examples: Sequence[Examples], scores: Sequence[Floats], decoding: Decoding
) -> Parents:
    """Decode the examples' scores, and give each of `lines` its parent. An event is its own."""
    indices = [index for each in examples for index in each.indices]
    decoder = Decoder(decoding)
    chosen = dict(
        zip(indices, (link.parent for link in map(decoder.choose, indices, decoder.chances(scores))), strict=True)
    )
    return {line: {line if (parent := chosen.get(line)) is None else parent} for line in lines}


def on_device(inputs: Inputs, device: torch.device) -> dict[str, Any]:
    """Texts stay as they are, for a cross-encoder to tokenise."""
    return {name: values if name == "texts" else torch.from_numpy(values).to(device) for name, values in inputs.items()}


def collate(runs: Sequence[Examples], device: torch.device) -> tuple[dict[str, Any], torch.Tensor, torch.Tensor]:
    offsets = np.cumsum([0, *(len(run.inputs["named"]) for run in runs)])
    parts = [
        run.inputs | {"candidates": run.inputs["candidates"] + offset}
        for run, offset in zip(runs, offsets, strict=False)
    ]

    def joined(arrays: list[np.ndarray]) -> torch.Tensor:
        return torch.from_numpy(np.concatenate(arrays)).to(device)

    inputs = on_device({name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, device)
    return inputs, joined([run.is_parent for run in runs]), joined([run.in_thread for run in runs])
