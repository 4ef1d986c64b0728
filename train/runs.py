"""The work folder that lets a recipe resume, and the device that it runs on."""

import ctypes
import json
import platform
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import torch

from textaccess.cores import available_cores
from textaccess.errors import MissingError, UsageError
from textaccess.io.atomic import atomic_path
from textaccess.models.manifest import MANIFEST_FILE


class WorkFolder:
    """Holds a run's finished stages. It refuses a run with other settings, whose stages would not fit."""

    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        self.path = path
        wanted = json.loads(json.dumps(settings, default=str))
        found = self.stage("settings", lambda: wanted)
        if changed := [name for name in wanted if found.get(name) != wanted[name]]:
            raise UsageError(
                f"{path} holds a run with other settings ({', '.join(changed)}); "
                "delete it, or name another folder with --work-dir"
            )

    def stage(self, name: str, compute: Callable[[], Any]) -> Any:
        """Return what `compute` gives, as JSON values, running it only if no earlier run finished it."""
        file = self.path / f"{name}.json"
        if not file.exists():
            result = json.dumps(compute())
            with atomic_path(file) as partial:
                partial.write_text(result, "utf-8")
        return json.loads(file.read_text("utf-8"))

    def inner(self, name: str) -> "WorkFolder":
        return WorkFolder(self.path / name, {})

    def save(self, name: str, tensors: Mapping[str, Any]) -> None:
        with atomic_path(self.path / f"{name}.pt") as partial:
            torch.save(tensors, partial)

    def load(self, name: str) -> Any:
        file = self.path / f"{name}.pt"
        return torch.load(file, map_location="cpu", weights_only=True) if file.exists() else None


def check_output_folder(folder: Path) -> None:
    """A finished run replaces its folder, which must therefore hold nothing but a model."""
    if folder.exists() and not (folder / MANIFEST_FILE).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists and is not a model folder; name a new folder with --out")


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise MissingError("torch finds no CUDA device; use --device cpu")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Emulated bfloat16 is slower than float32, so only the hardware's own counts."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def tune_cpu(threads: int | None) -> None:
    """Avoid two slow paths: subnormal floats, and the page faults of mapping each large tensor afresh."""
    torch.set_flush_denormal(True)
    torch.set_num_threads(threads or available_cores())
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max = -1, -4  # from malloc.h
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(trim_threshold, 2**31 - 1)
        mallopt(mmap_max, 0)
