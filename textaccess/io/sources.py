"""Files and standard input as chunks of bytes, unpacked where they are compressed."""

import importlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import chain
from typing import Any

from textaccess.errors import DataError

PathLike = str | os.PathLike[str]

STDIN = "-"
CHUNK_BYTES = 1 << 16
DECOMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
# An archive may unpack to this many times its size, or to this many bytes, whichever is more.
MAX_PACKING_RATIO = 256
ALWAYS_UNPACKED_BYTES = 256 << 20


def display_name(path: PathLike) -> str:
    return "standard input" if path == STDIN else os.fspath(path)


def read_chunks(path: PathLike) -> Iterator[bytes]:
    """Yield bytes as soon as they arrive, so that a slow pipe is never waited on to fill a buffer."""
    import lzma
    import zlib

    try:
        packed = os.path.getsize(path) if _decompressor(path) and os.path.isfile(path) else None
        if packed is not None and packed < ALWAYS_UNPACKED_BYTES // MAX_PACKING_RATIO:
            # Measuring a small archive is quick, and refuses a bomb before any slow work.
            for _ in _chunks(path, packed):
                pass
        yield from _chunks(path, packed)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise DataError(f"cannot read {display_name(path)}: {reason}") from error


def peeked(chunks: Iterator[bytes], is_enough: Callable[[bytes], bool]) -> tuple[bytes, Iterator[bytes]]:
    """Read until the start of the input is enough. Return it, and all the chunks with it as the first."""
    start = b""
    for chunk in chunks:
        start += chunk
        if is_enough(start):
            break
    return start, chain([start], chunks)


def check_unpacked_size(unpacked: int, packed: int, name: str) -> None:
    limit = max(ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed)
    if unpacked > limit:
        raise DataError(
            f"{name} unpacks to more than its limit of {limit >> 20} MiB; if that is right, unpack it first"
        )


def _chunks(path: PathLike, packed: int | None) -> Iterator[bytes]:
    size = 0
    with _open(path) as stream:
        while chunk := stream.read(CHUNK_BYTES):
            size += len(chunk)
            if packed is not None:
                check_unpacked_size(size, packed, display_name(path))
            yield chunk


def _decompressor(path: PathLike) -> str | None:
    return DECOMPRESSORS.get(os.path.splitext(path)[1].lower())


def _open(path: PathLike) -> AbstractContextManager[Any]:
    # Unbuffered: a read returns what is there, and no lock is held when the process ends.
    if path == STDIN:
        if sys.stdin is None:
            raise OSError("it is closed")
        return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
    if module := _decompressor(path):
        return importlib.import_module(module).open(path, "rb")
    return open(path, "rb", buffering=0)
