"""Where a simplifier comes from: the model that it continues, its data, and the terms that it inherits."""

from collections.abc import Sequence
from pathlib import Path

from textaccess.corpora.catalog import find_corpus
from textaccess.errors import UsageError
from textaccess.models.lookup import Model, load_model
from textaccess.models.manifest import Manifest
from textaccess.simplify.codec import STAND_INS
from textaccess.simplify.controls import DEFINITIONS
from textaccess.simplify.tokens import Controls

from .pairs import NAMED
from .rewrites import REWRITES_NAME
from .settings import Settings
from .tuning import levels_around

CONDITION_DEFINITIONS = {
    "faithful": "1 if the pair passes the guard with nothing dropped, else 0",
    "agreement": "rank, from 0 to 1, of the simple side's SARI against its source's other references",
}


def starting_model(settings: Settings) -> Model | None:
    if settings.init is None:
        if not settings.steps:
            raise UsageError("--steps 0 needs --init, a model that is trained already")
        return None
    model = load_model(settings.init, "simplifier")
    if model.manifest.base_model != settings.base:
        raise UsageError(f"{settings.init} was made from {model.manifest.base_model}; give that as --base")
    return model


def written_manifest(
    settings: Settings,
    command: str,
    init: Model | None,
    conditions: Controls,
    defaults: Controls,
    checkpoint: str,
    scores: dict[str, float],
) -> Manifest:
    earlier = init.manifest.training_data if init else []
    own = [*(Path(name).name for name in settings.data), *([REWRITES_NAME] if settings.rewrites else [])]
    data = list(dict.fromkeys([*earlier, *own]))
    controls = {name: text for name, text in DEFINITIONS.items() if name != "copy" or settings.copy_control}
    return Manifest(
        kind="simplifier",
        base_model=settings.base,
        training_data=data,
        licence=licence_of(data),
        command=f"{init.manifest.command} && {command}" if init else command,
        settings={
            "controls": controls | CONDITION_DEFINITIONS,
            "levels": levels_around(defaults),
            "conditions": conditions,
            "stand_ins": STAND_INS,
            "checkpoint": checkpoint,
        },
        tuning_scores=scores,
    )


def licence_of(data: Sequence[str]) -> str:
    corpora = [find_corpus(name) for name in data if name in NAMED]
    terms = [f"{corpus.name}: {corpus.licence}" for corpus in corpora]
    terms += [f"{Path(name).name}: its owner's terms" for name in data if name not in (*NAMED, REWRITES_NAME)]
    terms += [f"{REWRITES_NAME}: those of their sources"] if REWRITES_NAME in data else []
    warning = "" if all(corpus.commercial_use for corpus in corpora) else "Non-commercial use only. "
    return f"{warning}The weights inherit the terms of the base model and of the data ({'; '.join(terms)})."
