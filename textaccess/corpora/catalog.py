"""The corpora that `ta` knows, each pinned to a commit and to checksums."""

import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from textaccess.errors import MissingError, UsageError
from textaccess.io.download import cache_folder, download, sha256_of

GITHUB_FILES = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Corpus:
    name: str
    description: str
    licence: str
    commercial_use: bool
    origin: str  # owner/repository/commit/folder
    files: dict[str, str]  # path in the corpus's folder -> SHA-256

    @property
    def folder(self) -> Path:
        own = os.environ.get("TA_DATA")
        return (Path(own) if own else cache_folder() / "data") / self.name

    def absent_files(self) -> list[str]:
        return [name for name in self.files if not (self.folder / name).is_file()]

    def damaged_files(self) -> list[str]:
        return [
            name
            for name, checksum in self.files.items()
            if (self.folder / name).is_file() and sha256_of(self.folder / name) != checksum
        ]

    def fetch(self, repair: bool = False) -> Path:
        """Return the corpus's folder, downloading what it lacks. A `TA_DATA` folder is never written to."""
        wanted = self.absent_files() + (self.damaged_files() if repair else [])
        if wanted and os.environ.get("TA_DATA"):
            raise MissingError(
                f"{self.folder / wanted[0]} is missing or damaged; "
                f"put it there, or unset TA_DATA to download {self.name}"
            )
        host = os.environ.get("TA_DATA_URL", GITHUB_FILES).rstrip("/")
        for name in wanted:
            try:
                download(f"{host}/{self.origin}/{name}", self.folder / name, self.files[name])
            except MissingError as error:
                raise MissingError(
                    f"{error}; try `ta data pull {self.name}` again, or set TA_DATA to a folder that holds it"
                ) from error
        return self.folder


@cache
def all_corpora() -> dict[str, Corpus]:
    entries = json.loads(Path(__file__).with_name("catalog.json").read_text("utf-8"))
    return {name: Corpus(name=name, **entry) for name, entry in entries.items()}


def find_corpus(name: str) -> Corpus:
    if name not in all_corpora():
        raise UsageError(f"there is no corpus {name!r}; choose from {', '.join(all_corpora())}")
    return all_corpora()[name]
