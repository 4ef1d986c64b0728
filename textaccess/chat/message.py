"""A line of chat, and its record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from textaccess.errors import DataError
from textaccess.io.batching import timed_batches
from textaccess.io.lines import Line
from textaccess.io.records import FORMAT_VERSION, Record

KINDS = ("message", "action", "event")
UNNAMED_LOG = "stdin"
# The linker's threads stand idle at each batch's start and end.
BATCH_MESSAGES = 2048
# How many messages back a native reply can reach.
NATIVE_REACH = 50_000

FIELDS = {
    "log": str, "index": int, "kind": str, "time": str, "speaker": str, "speaker_id": str, "text": str,
    "addressee": str, "reply_to": int, "thread": int, "confidence": float,
    "message_id": str, "native": str, "ta": int,
}  # fmt: skip


@dataclass(slots=True, kw_only=True)
class Message:
    """docs/chat.md defines the fields. `extra` holds a record's other fields, which pass through."""

    text: str
    speaker: str | None = None
    time: str | None = None
    kind: str = "message"
    log: str = UNNAMED_LOG
    index: int | None = None
    speaker_id: str | None = None
    addressee: str | None = None
    reply_to: int | None = None
    thread: int | None = None
    confidence: float | None = None
    message_id: str | None = None
    native: str | None = None
    extra: dict[str, Any] = field(default_factory=dict)
    # Not public: the lines that the message was read from, and where its text starts in the first.
    origin: tuple[tuple[Line, ...], int] | None = field(default=None, repr=False, compare=False)

    def __copy__(self) -> "Message":
        """Several times as fast as the default, which goes through the pickle protocol."""
        copied = object.__new__(type(self))
        for name in Message.__slots__:
            setattr(copied, name, getattr(self, name))
        return copied

    def to_record(self) -> Record:
        record: Record = {
            "ta": FORMAT_VERSION,
            "log": self.log,
            "index": self.index,
            "kind": self.kind,
            "time": self.time,
            "speaker": self.speaker,
            "text": self.text,
            "addressee": self.addressee,
        }
        if self.speaker_id is not None:
            record["speaker_id"] = self.speaker_id
        if self.message_id is not None:
            record["message_id"] = self.message_id
        # A null parent means a thread's start, so a parent that is merely unknown is left out.
        if self.reply_to is not None or (self.thread is not None and self.thread == self.index):
            record["reply_to"] = self.reply_to
        if self.thread is not None:
            record["thread"] = self.thread
        if self.confidence is not None:
            record["confidence"] = self.confidence
        if self.native is not None:
            record["native"] = self.native
        record.update(self.extra)
        return record

    @classmethod
    def from_record(cls, record: Record) -> "Message":
        """Raises DataError if a field has the wrong type."""
        known = {name: value for name, value in record.items() if name in FIELDS and value is not None}
        known.pop("ta", None)
        for name, value in known.items():
            if type(value) is not FIELDS[name] and (name, type(value)) != ("confidence", int):
                raise DataError(f"`{name}` must be of type {FIELDS[name].__name__}, not {value!r}")
            if type(value) is int and not 0 <= value < 2**63:
                raise DataError(f"`{name}` cannot be {value}")
        if "text" not in known or known.get("kind", "message") not in KINDS:
            raise DataError(f"a message record needs `text`, and a `kind` among {', '.join(KINDS)}")
        return cls(
            **known,
            extra={name: value for name, value in record.items() if name not in FIELDS},
        )


def message_batches(messages: Iterable[Message]) -> Iterator[list[Message]]:
    return timed_batches(messages, BATCH_MESSAGES, lambda message: len(message.text))
