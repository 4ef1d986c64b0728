"""Linked messages as data: records, and the corpus's links and clusters."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from textaccess.chat.message import Message
from textaccess.io.records import dump_record

if TYPE_CHECKING:
    from textaccess.chat.threads import Thread

ENDINGS = {
    "jsonl": ".jsonl",
    "links": ".links.txt",
    "clusters": ".clusters.txt",
    "text": ".threads.txt",
    "html": ".html",
}


def as_records(messages: Iterable[Message]) -> Iterator[str]:
    return (dump_record(message.to_record()) for message in messages)


def as_links(messages: Iterable[Message]) -> Iterator[str]:
    for message in messages:
        parent = message.index if message.reply_to is None else message.reply_to
        yield f"{_label(message.log)}{parent} {message.index} -"


def as_clusters(threads: Iterable["Thread[int | None]"]) -> Iterator[str]:
    return (_label(thread.log) + " ".join(map(str, thread.items)) for thread in threads)


def _label(log: str) -> str:
    """A chat's name may hold a line break."""
    return log.replace("\n", " ") + ":"
