"""Files and standard input as chunks of bytes, unpacked where they are compressed."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

from textaccess.errors import DataError

PathLike = str | os.PathLike[str]

STDIN = "-"
CHUNK_BYTES = 1 << 16
DECOMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def display_name(path: PathLike) -> str:
    return "standard input" if path == STDIN else os.fspath(path)


def read_chunks(path: PathLike) -> Iterator[bytes]:
    """Yield bytes as soon as they arrive, so that a slow pipe is never waited on to fill a buffer."""
    import lzma
    import zlib

    try:
        with _open(path) as stream:
            while chunk := stream.read(CHUNK_BYTES):
                yield chunk
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise DataError(f"cannot read {display_name(path)}: {reason}") from error


def _open(path: PathLike) -> AbstractContextManager[Any]:
    # Unbuffered: a read returns what is there, and no lock is held when the process ends.
    if path == STDIN:
        if sys.stdin is None:
            raise OSError("it is closed")
        return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
    if module := DECOMPRESSORS.get(os.path.splitext(path)[1].lower()):
        return importlib.import_module(module).open(path, "rb")
    return open(path, "rb", buffering=0)
