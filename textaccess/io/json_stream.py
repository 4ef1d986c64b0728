"""Large JSON documents, read a value at a time."""

import codecs
from collections.abc import Container, Iterable, Iterator
from typing import Any

from textaccess.errors import DataError
from textaccess.io.records import MAX_JSON_DEPTH

_WINDOWS_FALLBACK = "textaccess-cp1252"


def _as_windows(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_windows)


def json_values(chunks: Iterable[bytes], paths: Container[str], name: str) -> Iterator[tuple[str, Any]]:
    """Yield each value whose path, such as `messages.item`, is wanted. Nothing else is kept in memory."""
    import ijson

    depth = 0
    builder, built_path, built_depth = None, "", 0
    try:
        for path, event, value in ijson.parse(_Utf8Stream(chunks), use_float=True):
            if builder is None and event[0] != "e" and event != "map_key" and path in paths:
                builder, built_path, built_depth = ijson.ObjectBuilder(), path, depth
            if event in ("start_map", "start_array"):
                depth += 1
                if depth > MAX_JSON_DEPTH:
                    raise DataError(f"{name} nests JSON deeper than the limit of {MAX_JSON_DEPTH} levels")
            elif event[0] == "e":
                depth -= 1
            if builder is not None:
                builder.event(event, value)
                if depth == built_depth:
                    yield built_path, builder.value
                    builder = None
    except (ijson.JSONError, UnicodeDecodeError) as error:
        reason = str(error).partition("\n")[0].partition("\\n")[0]
        raise DataError(f"{name} is not valid JSON ({reason}); was it cut short? Export it again") from error


class _Utf8Stream:
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = codecs.iterdecode(chunks, "utf-8", _WINDOWS_FALLBACK)

    def read(self, size: int) -> bytes:
        return next(self._chunks, "").encode() if size else b""
