"""Which files a batch reads, where each result goes, and which results are already done."""

import glob
import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from textaccess.chat.formats.slack import is_export
from textaccess.chat.names import log_name
from textaccess.errors import DataError, UsageError
from textaccess.io.sources import DECOMPRESSORS, STDIN

JOURNAL_FILE = ".ta-done"


def find_inputs(arguments: Sequence[str], out_dir: Path, is_chat: bool) -> list[Path]:
    """Expand folders and globs. A name that matches nothing stays, to fail in its turn."""
    if not arguments or STDIN in arguments:
        raise UsageError("--out-dir needs files, folders or globs, and cannot read standard input")
    inputs: list[Path] = []
    for argument in arguments:
        matches = [] if os.path.exists(argument) else sorted(glob.glob(argument, recursive=True))
        for path in (Path(os.path.abspath(match)) for match in matches or [argument]):
            if not matches and path.is_dir() and path.resolve() == out_dir.resolve():
                raise UsageError(f"--out-dir is the input folder {argument}; name another")
            # A glob must not pick up an earlier run's results.
            if not (
                matches and out_dir in (path, *path.parents) and out_dir not in Path(os.path.abspath(argument)).parents
            ):
                inputs += _files_under(path, out_dir, is_chat)
    if not inputs:
        raise DataError(f"there are no files in {', '.join(arguments)}")
    return list(dict.fromkeys(inputs))


def _files_under(path: Path, out_dir: Path, is_chat: bool) -> Iterator[Path]:
    if not path.is_dir() or (is_chat and is_export(path)):
        yield path
        return
    for inner in sorted(path.iterdir()):
        is_skipped = inner.name.startswith(".") or inner == out_dir or (inner.is_symlink() and inner.is_dir())
        if not is_skipped and not (is_chat and inner.name.endswith(".annotation.txt")):
            yield from _files_under(inner, out_dir, is_chat)


def output_paths(inputs: Sequence[Path], out_dir: Path, ending: str | None) -> list[Path]:
    """Mirror the inputs' folders below the one that they share, so that same-named files stay apart."""
    shared = os.path.commonpath([path.parent for path in inputs])

    def place(path: Path, is_short: bool) -> Path:
        unpacked = path.stem if path.suffix.lower() in DECOMPRESSORS else path.name
        name = (log_name(path) if ending else unpacked) if is_short else path.name
        own_ending = "" if is_short or unpacked == path.name else ".txt"
        return out_dir / path.parent.relative_to(shared) / (name + (ending or own_ending))

    uses = Counter(str(place(path, True)).casefold() for path in inputs)
    outputs = [place(path, uses[str(place(path, True)).casefold()] == 1) for path in inputs]
    real_inputs = {path.resolve() for path in inputs}
    if clash := next((path for path in outputs if path.resolve() in real_inputs), None):
        raise UsageError(f"the result {clash} would overwrite an input; name another --out-dir")
    if len(set(outputs)) < len(outputs):
        raise UsageError(f"two inputs would both give {Counter(outputs).most_common(1)[0][0]}; rename one")
    return outputs


class Journal:
    """Remembers what each result was made from, so that a rerun skips only what is still right."""

    def __init__(self, out_dir: Path) -> None:
        self._out_dir, self._file = out_dir, out_dir / JOURNAL_FILE
        lines = self._file.read_text("ascii", "replace").splitlines() if self._file.exists() else []
        self._entries = set(lines)

    def has(self, output: Path, recipe: object) -> bool:
        return output.is_file() and self._entry(output, recipe) in self._entries

    def add(self, output: Path, recipe: object) -> None:
        with self._file.open("a") as journal:
            journal.write(f"\n{self._entry(output, recipe)}")

    def _entry(self, output: Path, recipe: object) -> str:
        described = [str(output.relative_to(self._out_dir)), file_state(output), recipe]
        return hashlib.sha256(json.dumps(described, sort_keys=True, default=str).encode()).hexdigest()


def file_state(path: Path) -> list[tuple[int, int]]:
    """Sizes and times of a file, or of the files in a folder."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [(file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
