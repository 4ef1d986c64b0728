"""The light family: features of each pair under one small network, or two."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any

from textaccess.chat.linker.features import Block, Floats, Inputs
from textaccess.chat.linker.runtime import MAX_DEFAULT_THREADS, NETWORK_FILES, load_network
from textaccess.chat.linker.scoring import BLOCK_MESSAGES, Blocks
from textaccess.chat.linker.stored import LogScorer, Stored
from textaccess.chat.linker.tracker import Tracker
from textaccess.chat.linker.vocabulary import VOCABULARY_FILE, Vocabulary
from textaccess.chat.linker.workers import scored
from textaccess.chat.message import Message
from textaccess.cores import available_cores

Features = Callable[[Sequence[Message]], Iterable[tuple[Block, Inputs]]]


class LightScorer:
    def __init__(self, stored: Stored, threads: int | None) -> None:
        self._vocabulary = Vocabulary.read(stored.file(VOCABULARY_FILE))
        # The networks are too small to split well, so each thread takes whole blocks.
        files = NETWORK_FILES[: stored.settings.get("networks", len(NETWORK_FILES))]
        *first, self._last = (load_network(stored.file(name), threads=1) for name in files)
        self._first = first[0] if first else None
        self._threads = threads or min(available_cores(), MAX_DEFAULT_THREADS)

    def open_log(self, shared: dict[str, Any] | None = None) -> LogScorer:
        tracker, blocks = Tracker(self._vocabulary), Blocks(self._vocabulary, self._first)

        def own_features(messages: Sequence[Message]) -> Iterable[tuple[Block, Inputs]]:
            return blocks.cut(filter(None, map(tracker.describe, messages)))

        features = own_features if shared is None else shared.setdefault(self._vocabulary.digest, _Once(own_features))

        def score(messages: Sequence[Message]) -> Iterator[Floats]:
            overlaps = self._threads > 1 and len(messages) > BLOCK_MESSAGES
            with ThreadPoolExecutor(self._threads) if overlaps else nullcontext() as pool:
                jobs = ((None, inputs) for inputs in blocks.drafted(features(messages), pool))
                yield from (scores for _, scores in scored(self._last, jobs, pool))

        return score


class _Once:
    """Works out the features of a list of messages for the first model that asks, and keeps them for the others."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._messages: Sequence[Message] | None = None
        self._blocks: list[tuple[Block, Inputs]] = []

    def __call__(self, messages: Sequence[Message]) -> list[tuple[Block, Inputs]]:
        if messages is not self._messages:
            self._messages, self._blocks = messages, list(self._features(messages))
        return self._blocks
