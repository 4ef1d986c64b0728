"""Reading text and records, the same way in every text filter."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from textaccess.errors import DataError, UsageError
from textaccess.imports import import_without
from textaccess.io.batching import timed_batches
from textaccess.io.lines import Line, read_all
from textaccess.io.records import Record, dump_record, parse_text


class Item(NamedTuple):
    """A line of input, its text, and the record that held the text, if one did."""

    line: Line
    text: str
    record: Record | None
    field: str

    def with_text(self, text: str) -> str:
        """The same kind of line, with other text."""
        return text if self.record is None else dump_record({**self.record, self.field: text})

    def entities(self) -> dict[str, str]:
        entities = (self.record or {}).get("entities", {})
        if not isinstance(entities, dict) or not all(isinstance(value, str) for value in entities.values()):
            raise DataError("`entities` must map placeholders to text, as ner-mask writes it")
        return entities


def item_batches(
    files: Iterable[str], field: str | None, size: int, check: Callable[[Item], object] = lambda _: None
) -> Iterator[list[Item]]:
    """Read the input in timed batches. An error from `check` comes after every line before it is done."""

    def items() -> Iterator[Item]:
        for line in read_all(files):
            if "\0" in line.text:
                raise DataError(f"{line.place}: this is binary data, not text; export it as text first")
            item = Item(line, *parse_text(line, field), field or "text")
            with blaming(line):
                check(item)
            yield item

    return timed_batches(items(), size, lambda item: len(item.line.text))


@contextmanager
def blaming(line: Line) -> Iterator[None]:
    """Name the line in an error that its content causes."""
    try:
        yield
    except (DataError, UsageError) as error:
        raise DataError(f"{line.place}: {error}") from error


def preload_spacy(tagger: str = "spacy") -> None:
    if tagger == "spacy":
        import_without("spacy", "torch")
