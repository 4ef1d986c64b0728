"""The user's cache, and downloads into it that are checked before they are kept."""

import hashlib
import os
from pathlib import Path

from textaccess.errors import MissingError
from textaccess.io.atomic import atomic_path

TIMEOUT_SECONDS = 10
CHECKSUM_CHUNK_BYTES = 4 << 20


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("TA_CACHE") or platformdirs.user_cache_dir("textaccess"))


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        # Each read waits for the interpreter's lock, so large ones let another thread work beside this one.
        digest = hashlib.sha256()
        while chunk := stream.read(CHECKSUM_CHUNK_BYTES):
            digest.update(chunk)
        return digest.hexdigest()


def download(url: str, target: Path, sha256: str) -> None:
    """Fetch `url` to `target`. A failed download leaves nothing behind."""
    import http.client
    import shutil
    import urllib.request

    try:
        with atomic_path(target) as partial:
            with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response, partial.open("wb") as out:
                shutil.copyfileobj(response, out)
                announced = response.headers.get("Content-Length", "")
            if announced.isdigit() and (size := partial.stat().st_size) < int(announced):
                raise MissingError(f"the download of {url} was cut off at {size} of {announced} bytes")
            if sha256_of(partial) != sha256:
                raise MissingError(f"the download of {url} has the wrong checksum")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise MissingError(f"cannot download {url}: {error}") from error
