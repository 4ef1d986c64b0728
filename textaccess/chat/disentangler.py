"""The disentangler's Python interface."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from textaccess.chat.linker.decoding import Decoder, Decoding, Link
from textaccess.chat.linker.runtime import NETWORK_FILES, load_network
from textaccess.chat.linker.scoring import Blocks, Network
from textaccess.chat.linker.tracker import Tracker
from textaccess.chat.linker.vocabulary import Vocabulary
from textaccess.chat.message import Message, message_batches
from textaccess.chat.recent import Recent
from textaccess.errors import DataError
from textaccess.io.sources import PathLike
from textaccess.models.lookup import load_model

# Records of several logs may be interleaved.
OPEN_LOGS = 64


class Disentangler:
    """Gives each message of a chat its parent and its thread, from the messages before it alone.

    `model` is a name, a folder or a Hugging Face id. Raises MissingError if it cannot be had.
    """

    def __init__(self, model: PathLike | None = None, threads: int | None = None) -> None:
        found = load_model(model, "disentangler")
        self._vocabulary = Vocabulary.load(found.folder)
        self._networks = [load_network(found.folder / name, threads) for name in NETWORK_FILES]
        self._decoding = Decoding(**found.setting("decoding"))

    def disentangle(self, messages: Iterable[Message]) -> Iterator[Message]:
        """Yield copies with `reply_to`, `thread` and `confidence` set, lazily and in order.

        Messages with different `log` names are separate logs. A missing `index` is counted up.
        """
        return chain.from_iterable(self.disentangle_batches(message_batches(messages)))

    def disentangle_batches(self, batches: Iterable[list[Message]]) -> Iterator[list[Message]]:
        """The same, for a caller that cuts the stream itself. Where it is cut changes nothing."""
        logs: Recent[str, _LogLinker] = Recent(OPEN_LOGS)
        for batch in batches:
            linked: list[Message] = []
            for name, messages in groupby(batch, lambda message: message.log):
                linker = logs.get(name) or _LogLinker(self._vocabulary, self._networks, self._decoding)
                linked += logs.touch(name, linker).link(list(messages))
            yield linked


class _LogLinker:
    def __init__(self, vocabulary: Vocabulary, networks: Sequence[Network], decoding: Decoding) -> None:
        first, self._second = networks
        self._tracker = Tracker(vocabulary)
        self._blocks = Blocks(vocabulary, first)
        self._decoder = Decoder(decoding)
        self._next_index = 0

    def link(self, messages: Sequence[Message]) -> Iterator[Message]:
        indices = [self._index_of(message) for message in messages]
        rows = [self._tracker.describe(message) for message in messages]
        scores = map(self._second, self._blocks.inputs([row for row in rows if row]))
        links = self._decoder.decode((index for index, row in zip(indices, rows, strict=True) if row), scores)
        for message, index, row in zip(messages, indices, rows, strict=True):
            parent, thread, confidence = next(links) if row else Link(None, index, 1.0)
            yield replace(message, index=index, reply_to=parent, thread=thread, confidence=round(confidence, 2))

    def _index_of(self, message: Message) -> int:
        index = self._next_index if message.index is None else message.index
        if index < self._next_index:
            raise DataError(
                f"message {index} of log {message.log} comes after message {self._next_index - 1}; "
                "keep a log's messages in order, and give each log its own name"
            )
        self._next_index = index + 1
        return index
