"""The pieces that a model may write for a source. Scoring only these, and not all 32,000, makes decoding faster.

The file is in CTranslate2's format: on each line a source piece, a tab, and the pieces that it allows. Those after
an empty source piece are always allowed. The engine pools them over a batch.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from textaccess.simplify.codec import END

VOCABULARY_MAP_FILE = "vmap.txt"


class VocabularyMap:
    def __init__(self, folder: Path) -> None:
        self._file = folder / VOCABULARY_MAP_FILE

    def write(self, rows: Mapping[str, Sequence[str]]) -> None:
        self._file.write_text("".join(f"{key}\t{' '.join(own)}\n" for key, own in rows.items()), "utf-8")

    def load(self) -> None:
        """Otherwise the first use does."""
        _ = self._common

    def allows(self, source: Sequence[str], output: Sequence[str]) -> bool:
        """Whether the output needs no piece that only a neighbour in its batch could have brought in."""
        rare = set(output) - self._common
        return not self._rows or not rare.difference(*(self._rows.get(piece, "").split(" ") for piece in source))

    @cached_property
    def _rows(self) -> dict[str, str]:
        lines = self._file.read_text("utf-8").split("\n") if self._file.is_file() else []
        return dict(line.split("\t", 1) for line in lines if "\t" in line)

    @cached_property
    def _common(self) -> set[str]:
        return {END, *self._rows.get("", "").split(" ")}
