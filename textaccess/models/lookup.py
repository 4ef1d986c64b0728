"""From a model's name, folder or Hugging Face id to a checked folder."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textaccess.errors import MissingError
from textaccess.io.sources import PathLike
from textaccess.models.hub import cached_from_hub, fetch_from_hub
from textaccess.models.manifest import MANIFEST_FILE, Manifest, damaged, read_manifest

EMBEDDED = Path(__file__).with_name("embedded")

_HUB_ID = re.compile(r"\w[\w.-]*/[\w.-]+")


@dataclass(frozen=True)
class Model:
    folder: Path
    manifest: Manifest

    def setting(self, name: str) -> Any:
        if name not in self.manifest.settings:
            raise damaged(self.folder, f"its manifest has no {name!r}")
        return self.manifest.settings[name]


def embedded_names() -> list[str]:
    return sorted(path.parent.name for path in EMBEDDED.glob(f"*/{MANIFEST_FILE}"))


def find_model(name: PathLike, refresh: bool = False) -> Path:
    """A folder of that name wins over an embedded model, and both over a download."""
    text = os.fspath(name)
    is_embedded = text in embedded_names()
    if (Path(text) / MANIFEST_FILE).is_file() or (Path(text).exists() and not is_embedded):
        return Path(text)
    if is_embedded:
        return EMBEDDED / text
    reason = "it is no folder"
    if isinstance(name, str) and _HUB_ID.fullmatch(name) and not Path(name).parent.exists():
        try:
            return (not refresh and cached_from_hub(name, MANIFEST_FILE)) or fetch_from_hub(name, MANIFEST_FILE)
        except MissingError as error:
            reason += f", and {error}"
    raise MissingError(f"there is no model {text}: {reason}; the embedded ones are {', '.join(embedded_names())}")


def load_model(name: PathLike | None, kind: str) -> Model:
    """Find a model of this kind, the embedded one by default, and check its files."""
    folder = EMBEDDED / kind if name is None else find_model(name)
    manifest = read_manifest(folder)
    if manifest.kind != kind:
        raise MissingError(f"{folder} holds a {manifest.kind}, but this needs a {kind}; see `ta models list`")
    manifest.verify(folder)
    return Model(folder, manifest)
