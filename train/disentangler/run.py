"""What every kind of disentangler trains from: its logs, its folders and its device."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from textaccess.io.download import sha256_of
from textaccess.models.lookup import Model

from ..runs import WorkFolder
from .logs import AnnotatedLog, annotation_file
from .settings import Settings

# The vocabulary and the stored copies depend on these settings alone.
_DECIDE_FEATURES = ("train", "dev", "init", "word_model", "mentions", "max_lines")


@dataclass(frozen=True)
class Run:
    settings: Settings
    train: list[AnnotatedLog]
    dev: list[AnnotatedLog]
    start: Model | None
    work: WorkFolder
    cache: WorkFolder
    device: torch.device
    threads: int | None


def open_folders(
    settings: Settings, start: Model | None, work_dir: Path, cache_dir: Path | None
) -> tuple[WorkFolder, WorkFolder]:
    """The run's own folder, and the one for what it can share with other runs on the same data."""
    own_files = (file for log in (*settings.train, *settings.dev) for file in (Path(log), annotation_file(log)))
    checksums = {str(file): sha256_of(file) for file in own_files}
    work = WorkFolder(work_dir, asdict(settings) | checksums)
    if cache_dir is None:
        return work, work
    shared = {name: getattr(settings, name) for name in _DECIDE_FEATURES} | checksums
    shared |= start.manifest.files if start else {}
    return work, WorkFolder(cache_dir / hashlib.sha256(json.dumps(shared).encode()).hexdigest()[:12], shared)
