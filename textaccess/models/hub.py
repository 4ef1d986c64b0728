"""Model folders from Hugging Face."""

from collections.abc import Sequence
from pathlib import Path

from textaccess.errors import MissingError
from textaccess.io.download import TIMEOUT_SECONDS


def cached_from_hub(repository: str, marker: str) -> Path | None:
    """The folder of an earlier download that holds the file `marker`."""
    from huggingface_hub import try_to_load_from_cache

    try:
        found = try_to_load_from_cache(repository, marker)
    except ValueError:
        return None
    return Path(found).parent if isinstance(found, str) else None


def fetch_from_hub(repository: str, marker: str, ignore: Sequence[str] = ()) -> Path:
    """Download a repository, provided that it holds the file `marker`."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, snapshot_download

    try:
        # One quick request first: the download itself retries for minutes when there is no network.
        get_hf_file_metadata(hf_hub_url(repository, marker), timeout=TIMEOUT_SECONDS)
        return Path(snapshot_download(repository, ignore_patterns=list(ignore)))
    except Exception as error:  # the client raises its HTTP library's errors as well as its own
        raise MissingError(f"Hugging Face did not serve {marker} of {repository} ({type(error).__name__})") from error
