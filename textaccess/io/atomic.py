"""Files and folders that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_SUFFIX = ".partial"
_NAME_LENGTH = 50


def remove_leftovers(targets: Iterable[Path]) -> None:
    """Remove what killed writers of these targets left behind."""
    wanted = {(target.parent, target.name[:_NAME_LENGTH]) for target in targets}
    for folder in {folder for folder, _ in wanted}:
        for scratch in folder.glob(f".*{_SUFFIX}"):
            if (folder, scratch.name[1:].rsplit(".", 2)[0]) in wanted:
                shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at. It replaces `target` if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{target.name[:_NAME_LENGTH]}.", suffix=_SUFFIX, dir=target.parent))
    try:
        yield scratch / "new"
        if target.is_dir():
            target.rename(scratch / "old")
        os.replace(scratch / "new", target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
