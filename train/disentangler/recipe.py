"""From annotated logs to a model folder, for every kind of disentangler."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Protocol

from textaccess.chat.linker.features import WINDOW
from textaccess.corpora.catalog import find_corpus
from textaccess.errors import UsageError
from textaccess.io.atomic import atomic_path
from textaccess.models.lookup import Model, load_model
from textaccess.models.manifest import Manifest

from ..runs import check_output_folder, choose_device, tune_cpu
from .cross import CrossRecipe
from .heads import HEADS
from .light import LightRecipe
from .logs import read_splits
from .previous import PreviousRecipe
from .run import Run, open_folders
from .settings import LIGHT, NO_ENCODER, Settings
from .tuning import DevSet


class Recipe(Protocol):
    settings: dict[str, Any]  # what the manifest tells inference

    def __init__(self, run: Run) -> None: ...

    def train(self) -> None: ...

    def save(self, folder: Path) -> DevSet: ...


def train_disentangler(
    settings: Settings,
    out: Path,
    work_dir: Path,
    command: str,
    device: str = "auto",
    threads: int | None = None,
    cache_dir: Path | None = None,
) -> Manifest:
    check_output_folder(out)
    if settings.encoder not in (LIGHT, NO_ENCODER) and settings.head not in HEADS:
        raise UsageError(f"a cross-encoder needs one of the heads {', '.join(HEADS)}; start from --config bc or s4dd")
    torch_device = choose_device(device)
    tune_cpu(threads)
    start = load_model(settings.init, "disentangler") if settings.init else None
    settings = _shaped_like(start, settings) if start else settings
    train, dev = read_splits(settings)
    run = Run(settings, train, dev, start, *open_folders(settings, start, work_dir, cache_dir), torch_device, threads)
    recipe = _recipe_for(run)
    recipe.train()
    with atomic_path(out) as folder:
        folder.mkdir()
        manifest = _manifest(run, command, recipe.settings, recipe.save(folder))
        manifest.write(folder)
    return manifest


def _recipe_for(run: Run) -> Recipe:
    kinds: dict[str, type[Recipe]] = {LIGHT: LightRecipe, NO_ENCODER: PreviousRecipe}
    return kinds.get(run.settings.encoder, CrossRecipe)(run)


def _shaped_like(start: Model, settings: Settings) -> Settings:
    """Fine-tuning keeps the shape of the model that it starts from."""
    stored = start.manifest.settings
    if stored.get("family", LIGHT) != LIGHT or settings.encoder != LIGHT:
        raise UsageError("--init fine-tunes only a model with the light encoder")
    shape = {name: stored.get(name, getattr(Settings, name)) for name in ("head", "networks")}
    for name, value in shape.items():
        if getattr(settings, name) not in (value, getattr(Settings, name)):
            raise UsageError(f"{settings.init} was trained with --{name} {value}, which --init cannot change")
    return replace(settings, **shape)


def _manifest(run: Run, command: str, own_settings: dict[str, Any], dev: DevSet) -> Manifest:
    settings, start = run.settings, run.start
    decoding = dev.best_decoding()
    terms = "the terms of its owner's logs" if settings.train else f"{find_corpus('ubuntu-irc').licence} (ubuntu-irc)"
    return Manifest(
        kind="disentangler",
        base_model=settings.init
        or {LIGHT: settings.word_model, NO_ENCODER: None}.get(settings.encoder, settings.encoder),
        training_data=[
            *(start.manifest.training_data if start else ()),
            *(Path(log).name for log in settings.train or ["ubuntu-irc"]),
        ],
        licence=f"{start.manifest.licence}; {terms}" if start else terms,
        command=command,
        settings={"window": WINDOW, "decoding": asdict(decoding), **own_settings},
        tuning_scores=dev.scores(decoding),
    )
