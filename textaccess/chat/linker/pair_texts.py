"""A cross-encoder's inputs: each message as a line of IRC, to be read together with each of its candidates."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from textaccess.chat.linker.features import HISTORY, WINDOW, Inputs
from textaccess.chat.linker.scoring import with_history
from textaccess.chat.linker.speakers import NOBODY
from textaccess.chat.linker.tracker import BLANK_ROW, Row
from textaccess.chat.message import Message

if TYPE_CHECKING:
    from tokenizers import Encoding, Tokenizer

# Far more than fits in a pair. It only bounds the tokenizer's work.
MAX_CHARACTERS = 4000


class TextBlocks:
    """Makes the inputs of one log."""

    def __init__(self) -> None:
        self._history = [(BLANK_ROW, "")] * HISTORY

    def inputs(self, described: Iterable[tuple[Row, Message]]) -> Iterator[Inputs]:
        for together in with_history(self._history, ((row, _line(row, message)) for row, message in described)):
            people = np.array([row.people for row, _ in together], np.int64)
            candidates = np.arange(HISTORY, len(together))[:, None] - np.arange(WINDOW)
            yield {
                "texts": np.array([text for _, text in together], object),
                "named": people[:, 1:4].astype(np.int32),
                "candidates": candidates,
                "speakers": people[candidates, 0].astype(np.int32),
            }


def _line(row: Row, message: Message) -> str:
    """The time counts from the log's start, so that every format's stamps look alike."""
    hours, minutes = divmod(row.people[-1], 60)
    line = f"[{hours % 24:02}:{minutes:02}] <{message.speaker or ''}> {message.text}"[:MAX_CHARACTERS]
    return line.encode(errors="replace").decode()


def for_pairs(tokenizer: "Tokenizer", max_tokens: int) -> "Tokenizer":
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    tokenizer.encode_special_tokens = True  # a typed [SEP] stays text
    return tokenizer


def encode_pairs(
    tokenizer: "Tokenizer", texts: np.ndarray, candidates: np.ndarray, speakers: np.ndarray
) -> list["Encoding"]:
    """One message's pairs, nearest first. Places before the log's start, which come last, have none."""
    return [tokenizer.encode(texts[row], texts[candidates[0]]) for row in candidates[speakers != NOBODY]]
