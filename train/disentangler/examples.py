"""The networks' inputs for annotated messages, with what is right for each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from textaccess.chat.linker.decoding import Decoder, Decoding
from textaccess.chat.linker.features import HISTORY, WINDOW, Floats, Inputs
from textaccess.chat.linker.scoring import Blocks, Network
from textaccess.chat.linker.tracker import Tracker
from textaccess.chat.linker.vocabulary import Vocabulary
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

    def runs(self) -> Iterator["Examples"]:
        """Short runs mix better in a batch than whole blocks, and still share most of their candidates."""
        for start in range(0, len(self.indices), RUN_MESSAGES):
            new, rows = slice(start, start + RUN_MESSAGES), slice(start, start + RUN_MESSAGES + HISTORY)
            if self.is_parent[new].any():
                inputs = {
                    name: values[rows if name in ("tokens", "traits") else new] for name, values in self.inputs.items()
                }
                inputs["candidates"] = inputs["candidates"] - start
                yield Examples(inputs, self.indices[new], self.is_parent[new], self.in_thread[new])


def log_examples(
    messages: Sequence[Message], parents: Parents, vocabulary: Vocabulary, first: Network | None
) -> list[Examples]:
    tracker = Tracker(vocabulary)
    described = [(message.index or 0, row) for message in messages if (row := tracker.describe(message))]
    annotated = [at for at, (index, _) in enumerate(described) if index in parents]
    if not annotated:
        return []
    indices, rows = zip(*described[max(0, annotated[0] - LEAD_IN) : annotated[-1] + 1], strict=True)
    is_parent, in_thread = _targets(indices, parents)
    examples = []
    start = 0
    for inputs in Blocks(vocabulary, first).inputs(rows):
        part = slice(start, start := start + len(inputs["pairs"]))
        examples.append(Examples(inputs, list(indices[part]), is_parent[part], in_thread[part]))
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


def collate(
    runs: Sequence[Examples], device: torch.device
) -> tuple[dict[str, torch.Tensor], torch.Tensor, torch.Tensor]:
    offsets = np.cumsum([0, *(len(run.inputs["tokens"]) for run in runs)])
    parts = [
        run.inputs | {"candidates": run.inputs["candidates"] + offset}
        for run, offset in zip(runs, offsets, strict=False)
    ]

    def joined(arrays: list[np.ndarray]) -> torch.Tensor:
        return torch.from_numpy(np.concatenate(arrays)).to(device)

    inputs = {name: joined([part[name] for part in parts]) for name in parts[0]}
    return inputs, joined([run.is_parent for run in runs]), joined([run.in_thread for run in runs])
