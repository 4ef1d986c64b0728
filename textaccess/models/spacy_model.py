"""Find spaCy's English pipeline, which is not on PyPI, and pull it on first use."""

import importlib.util
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from textaccess.errors import MissingError
from textaccess.io.atomic import atomic_path
from textaccess.io.download import cache_folder
from textaccess.io.lines import MAX_LINE_BYTES
from textaccess.models.hub import fetch_from_hub

T = TypeVar("T")

NAME = "en_core_web_sm"
CONDA_PACKAGE = f"spacy-model-{NAME}"
CONDA_TIMEOUT_SECONDS = 90
_COMPONENTS = {"tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"}


@cache
def load_pipeline(*components: str) -> Any:
    """Load the pipeline with only the components named."""
    folder = find_pipeline() or pull_pipeline()
    import spacy

    try:
        pipeline = spacy.load(folder, exclude=sorted(_COMPONENTS - set(components)))
    except (OSError, ValueError) as error:
        raise MissingError(f"{NAME} in {folder} is damaged; replace it with: ta models pull {NAME}") from error
    pipeline.max_length = MAX_LINE_BYTES
    return pipeline


def parse(pipeline: Any, texts: Sequence[str], extract: Callable[[Any], T]) -> list[T]:
    """Run the pipeline and return `extract(doc)` for each text, without growing spaCy's vocabulary."""
    readable = (text.encode(errors="replace").decode() for text in texts)
    with pipeline.memory_zone():
        return [extract(doc) for doc in pipeline.pipe(readable, batch_size=64)]


def find_pipeline() -> Path | None:
    return installed_pipeline() or _pipeline_under(_cached())


def installed_pipeline() -> Path | None:
    spec = importlib.util.find_spec(NAME)
    return _pipeline_under(Path(spec.origin).parent) if spec and spec.origin else None


def pull_pipeline() -> Path:
    reasons = []
    for fetch in (_from_hub, _from_conda):
        try:
            with tempfile.TemporaryDirectory() as scratch:
                found = _pipeline_under(fetch(Path(scratch)))
                if found is None:
                    raise MissingError("the download holds no pipeline")
                with atomic_path(_cached()) as partial:
                    shutil.copytree(found, partial)
            return _cached()
        except (MissingError, OSError) as error:
            reasons.append(str(error))
    raise MissingError(
        f"spaCy's {NAME} is not installed and could not be pulled ({'; '.join(reasons)}); "
        f"install it with: python -m spacy download {NAME}"
    )


def _cached() -> Path:
    return cache_folder() / "models" / NAME


def _pipeline_under(folder: Path) -> Path | None:
    return next((config.parent for config in folder.rglob("config.cfg")), None)


def _from_hub(scratch: Path) -> Path:
    return fetch_from_hub(f"spacy/{NAME}", marker="config.cfg", ignore=["*.whl"])


def _from_conda(scratch: Path) -> Path:
    program = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if program is None:
        raise MissingError("no conda, mamba or micromamba is on PATH")
    prefix = scratch / "env"
    options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"]
    try:
        subprocess.run(
            [program, "create", "--prefix", prefix, *options, f"{CONDA_PACKAGE}=3.8"],
            check=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=CONDA_TIMEOUT_SECONDS,
        )
    except subprocess.SubprocessError as error:
        raise MissingError(f"{Path(program).name} could not fetch {CONDA_PACKAGE}") from error
    return prefix
