"""Build an ensemble: choose its members for each sub-range by Thread Correctness on dev (thesis, section 6.3)."""

import math
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from textaccess.chat.linker.decoding import Decoding
from textaccess.chat.linker.ensemble import Routing, cells, route_name
from textaccess.chat.linker.families import load_scorer
from textaccess.chat.linker.features import WINDOW
from textaccess.chat.linker.stored import Stored
from textaccess.chat.properties import PROPERTIES
from textaccess.errors import UsageError
from textaccess.io.atomic import atomic_path
from textaccess.models.lookup import Model, load_model
from textaccess.models.manifest import Manifest

from ..progress import bar, log
from ..runs import check_output_folder
from .hearings import Hearing, hear_log
from .logs import check_annotated, corpus_logs, dev_copies, read_annotated
from .settings import EnsembleSettings
from .tuning import pooled_scores


@dataclass(frozen=True)
class Pool:
    """Models, and what each of them makes of the dev logs."""

    names: Sequence[str]
    models: Sequence[Model]
    hearings: Sequence[Hearing]


def train_ensemble(
    settings: EnsembleSettings, out: Path, command: str, device: str = "auto", threads: int | None = None
) -> Manifest:
    check_output_folder(out)
    return write_ensemble(hear_pool(settings, device, threads), settings, out, command)


def hear_pool(settings: EnsembleSettings, device: str, threads: int | None) -> Pool:
    if len(settings.models) < 2:
        raise UsageError("an ensemble needs at least two models")
    models = [load_model(name, "disentangler") for name in settings.models]
    stored = [Stored.of(model) for model in models]
    for each in stored:
        if each.family == "ensemble":
            raise UsageError(f"{each.folder} is an ensemble itself; name its members")
    dev = read_annotated(settings.dev or corpus_logs("dev"), settings.max_lines)
    check_annotated("dev", dev)
    members = [(load_scorer(each, threads, device), each.decoding) for each in stored]
    hearings = [hear_log(members, *each) for each in bar(dev_copies(dev, settings.mentions), "dev logs")]
    return Pool([model.folder.resolve().name for model in models], models, hearings)


def write_ensemble(pool: Pool, settings: EnsembleSettings, out: Path, command: str) -> Manifest:
    starts = {name: PROPERTIES[name].starts for name in settings.by}
    share = settings.share or (0.1 if settings.by else 1.0)
    routes = choose_routes(pool.hearings, starts, max(1, math.ceil(round(share * len(pool.models), 6))))
    decoding = _decoding(pool.models, settings.combine)
    routing = Routing(starts, routes, settings.combine)
    scores = pooled_scores([(each.decided(routing, decoding), each.log.gold) for each in pool.hearings])
    _log_routes(pool, starts, routes)

    kept = sorted({member for route in routes.values() for member in route})
    renumbered = {name: [kept.index(member) for member in route] for name, route in routes.items()}
    manifests = [pool.models[member].manifest for member in kept]
    with atomic_path(out) as folder:
        folder.mkdir()
        manifest = Manifest(
            kind="disentangler",
            base_model=None,
            training_data=list(dict.fromkeys(name for each in manifests for name in each.training_data)),
            licence="; ".join(dict.fromkeys(each.licence for each in manifests)),
            command=command,
            settings={
                "window": WINDOW,
                "decoding": asdict(decoding),
                "family": "ensemble",
                "members": [_copy_member(pool.names[member], pool.models[member], folder) for member in kept],
                "routing": asdict(Routing(starts, renumbered, settings.combine)),
            },
            tuning_scores=scores,
        )
        manifest.write(folder)
    return manifest


def choose_routes(hearings: Sequence[Hearing], starts: Mapping[str, Sequence[int]], size: int) -> dict[str, list[int]]:
    """The `size` best members for each combination of sub-ranges.

    Dev has too few messages for most combinations, so a member's merit is the sum of its Thread Correctness in
    each of the sub-ranges. One with no dev message goes by all messages, which also settle ties.
    """
    correctness = np.array([row for hearing in hearings for row in hearing.correctness])
    values = [own for hearing in hearings for own in hearing.annotated_values]
    places = np.array(Routing(starts, {}, "vote").sub_ranges(values))
    overall = correctness.mean(axis=0)
    routes = {}
    for cell in cells(starts):
        within = (correctness[places[:, column] == sub_range] for column, sub_range in enumerate(cell))
        merit = sum((own.mean(axis=0) if len(own) else overall for own in within), np.zeros_like(overall))
        routes[route_name(cell)] = np.lexsort((-overall, -merit))[:size].tolist()
    return routes


def _decoding(models: Sequence[Model], combine: str) -> Decoding:
    """Votes are already decoded. Mean probabilities are decoded as the members' would be, on average."""
    if combine == "vote":
        return Decoding()
    own = [Stored.of(model).decoding for model in models]
    return Decoding(1.0, mean(each.start_weight for each in own), mean(each.thread_weight for each in own))


def _log_routes(pool: Pool, starts: Mapping[str, Sequence[int]], routes: Mapping[str, list[int]]) -> None:
    for cell in cells(starts):
        where = ", ".join(f"{name} {PROPERTIES[name].labels[at]}" for name, at in zip(starts, cell, strict=True))
        log.info("%s: %s", where or "every message", ", ".join(pool.names[at] for at in routes[route_name(cell)]))


def _copy_member(name: str, model: Model, folder: Path) -> dict[str, Any]:
    """Files are named by their checksums, so that one which several members have is stored once."""
    files = {own: f"{entry['sha256'][:12]}-{Path(own).name}" for own, entry in model.manifest.files.items()}
    for own, kept in files.items():
        shutil.copyfile(model.folder / own, folder / kept)
    return {"name": name, "command": model.manifest.command, "settings": model.manifest.settings, "files": files}
