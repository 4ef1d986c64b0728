"""The manifest of a model folder: what the model is, how it was made, and its files' checksums."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from textaccess.errors import MissingError
from textaccess.io.download import sha256_of

MANIFEST_FILE = "manifest.json"
FORMAT_VERSION = 1
_REMEDY = "copy or pull the model again; for an embedded model, reinstall textaccess"


@dataclass
class Manifest:
    kind: str
    base_model: str | None
    training_data: list[str]
    licence: str
    command: str
    settings: dict[str, Any]  # what inference needs; its keys depend on the kind
    tuning_scores: dict[str, float] = field(default_factory=dict)
    files: dict[str, dict[str, Any]] = field(default_factory=dict)
    format: int = FORMAT_VERSION

    def write(self, folder: Path) -> None:
        """Record the files that are in `folder`, and save the manifest beside them."""
        self.files = {
            path.name: {"bytes": path.stat().st_size, "sha256": sha256_of(path)}
            for path in sorted(folder.iterdir())
            if path.name != MANIFEST_FILE
        }
        (folder / MANIFEST_FILE).write_text(json.dumps(asdict(self), indent=2) + "\n", "utf-8")

    def verify(self, folder: Path) -> None:
        for name, recorded in self.files.items():
            if not (folder / name).is_file():
                raise damaged(folder, f"{name} is missing")
            if sha256_of(folder / name) != recorded.get("sha256"):
                raise damaged(folder, f"{name} has the wrong checksum")


def damaged(folder: Path, reason: object) -> MissingError:
    return MissingError(f"the model in {folder} is damaged ({reason}); {_REMEDY}")


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST_FILE).is_file():
        raise MissingError(f"{folder} is not a model folder: it has no {MANIFEST_FILE}; see `ta models list`")
    try:
        stored = json.loads((folder / MANIFEST_FILE).read_text("utf-8"))
        if stored["format"] != FORMAT_VERSION:
            raise MissingError(
                f"the model in {folder} has format {stored['format']}, and this release reads format "
                f"{FORMAT_VERSION}; upgrade textaccess"
            )
        manifest = Manifest(**{each.name: stored[each.name] for each in fields(Manifest)})
        if not manifest.files or not all(isinstance(entry, dict) for entry in manifest.files.values()):
            raise ValueError("no files")
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder, f"{MANIFEST_FILE} cannot be read") from error
    return manifest
