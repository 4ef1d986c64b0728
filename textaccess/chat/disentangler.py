"""The disentangler's Python interface."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, groupby

from textaccess.chat.linker.decoding import Decoder, Decoding, Link
from textaccess.chat.linker.families import load_scorer
from textaccess.chat.linker.stored import LogScorer, Stored
from textaccess.chat.message import Message, message_batches
from textaccess.chat.native import Remembered, native_kind
from textaccess.chat.recent import OPEN_LOGS, Recent
from textaccess.errors import DataError
from textaccess.io.sources import PathLike
from textaccess.models.lookup import load_model


class Disentangler:
    """Gives each message of a chat its parent and its thread, from the messages before it alone.

    `model` is a name, a folder or a Hugging Face id. Raises MissingError if it cannot be had.
    `device` is `auto`, `cpu` or `cuda`; only a cross-encoder uses a GPU.
    """

    def __init__(self, model: PathLike | None = None, threads: int | None = None, device: str = "auto") -> None:
        stored = Stored.of(load_model(model, "disentangler"))
        self._scorer, self._decoding = load_scorer(stored, threads, device), stored.decoding

    def disentangle(self, messages: Iterable[Message], *, ignore_native: bool = False) -> Iterator[Message]:
        """Yield copies with `reply_to`, `thread` and `confidence` set, lazily and in order.

        Messages with different `log` names are separate logs. A missing `index` is counted up. A reply or
        thread that a message already states is obeyed, unless `ignore_native` is set.
        """
        return self._stream(message_batches(messages), ignore_native=ignore_native)

    def disentangle_batches(
        self, batches: Iterable[list[Message]], *, ignore_native: bool = False
    ) -> Iterator[list[Message]]:
        """The same, for a caller that cuts the stream itself. Where it is cut changes nothing."""
        return (list(linked) for linked in self._linked(batches, ignore_native))

    def _stream(self, batches: Iterable[list[Message]], *, ignore_native: bool = False) -> Iterator[Message]:
        """Takes batches too, but yields each message once it is linked, while the rest of its batch is scored."""
        return chain.from_iterable(self._linked(batches, ignore_native))

    def _linked(self, batches: Iterable[list[Message]], ignore_native: bool) -> Iterator[Iterator[Message]]:
        logs: Recent[str, _LogLinker] = Recent(OPEN_LOGS)

        def link(batch: list[Message]) -> Iterator[Message]:
            for name, messages in groupby(batch, lambda message: message.log):
                linker = logs.get(name) or _LogLinker(self._scorer.open_log(), self._decoding)
                yield from logs.touch(name, linker).link(list(messages), ignore_native)

        return (link(batch) for batch in batches)


class _LogLinker:
    def __init__(self, score: LogScorer, decoding: Decoding) -> None:
        self._score = score
        self._decoder = Decoder(decoding)
        self._threads = Remembered()
        self._next_index = 0

    def link(self, messages: Sequence[Message], ignore_native: bool) -> Iterator[Message]:
        chances = self._decoder.chances(self._score(messages))
        for message in map(copy, messages):
            index = message.index = self._index_of(message)
            message.native = None if ignore_native else native_kind(message)
            link = self._link(message, index, None if message.kind == "event" else next(chances))
            self._threads.put(index, link.thread)
            message.reply_to, message.thread, message.confidence = link.parent, link.thread, round(link.confidence, 2)
            yield message
        next(chances, None)  # the scorer has yet to read the events at the end

    def _link(self, message: Message, index: int, chances: list[float] | None) -> Link:
        """An event has no chances, and is no candidate for later messages."""
        stated = {"reply": message.reply_to, "thread": message.thread}.get(message.native or "")
        if stated is None:
            return self._decoder.choose(index, chances) if chances else Link(None, index, 1.0)
        if stated > index:
            raise DataError(f"message {index} of log {message.log} answers the later message {stated}")
        # A message that is not remembered counts as its thread's first.
        thread = self._threads.get(stated)
        link = Link(None if stated == index else stated, stated if thread is None else thread, 1.0)
        if chances and message.native == "thread" and stated != index:
            return self._decoder.choose_within(index, chances, link.thread, stated)
        return self._decoder.obey(index, link) if chances else link

    def _index_of(self, message: Message) -> int:
        index = self._next_index if message.index is None else message.index
        if index < self._next_index:
            raise DataError(
                f"message {index} of log {message.log} comes after message {self._next_index - 1}; "
                "keep a log's messages in order, and give each log its own name"
            )
        self._next_index = index + 1
        return index
