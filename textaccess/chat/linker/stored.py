"""A thread model's files and settings, and what every family of model offers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from textaccess.chat.linker.decoding import Decoding
from textaccess.chat.linker.features import Floats
from textaccess.chat.message import Message
from textaccess.models.lookup import Model
from textaccess.models.manifest import damaged

# Takes a log's next messages. Gives blocks of scores, with a row for each message that is no event.
LogScorer = Callable[[Sequence[Message]], Iterable[Floats]]


class Scorer(Protocol):
    def open_log(self, shared: dict[str, Any] | None = None) -> LogScorer:
        """Models that read the same log may keep common work in `shared`."""


@dataclass(frozen=True)
class Stored:
    """`names` gives each file's name in the folder, which differs for a member of an ensemble."""

    folder: Path
    settings: Mapping[str, Any]
    names: Mapping[str, str]

    @classmethod
    def of(cls, model: Model) -> "Stored":
        return cls(model.folder, model.manifest.settings, {name: name for name in model.manifest.files})

    @property
    def family(self) -> str:
        """The first release had only the light family, and did not name it."""
        return self.settings.get("family", "light")

    @property
    def decoding(self) -> Decoding:
        return Decoding(**self.setting("decoding"))

    def setting(self, name: str) -> Any:
        if name not in self.settings:
            raise damaged(self.folder, f"its manifest has no {name!r}")
        return self.settings[name]

    def file(self, name: str) -> Path:
        if name not in self.names:
            raise damaged(self.folder, f"{name} is missing")
        return self.folder / self.names[name]
