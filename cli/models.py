"""`ta models`"""

from pathlib import Path

import click

from textaccess.models import spacy_model
from textaccess.models.lookup import EMBEDDED, embedded_names, find_model
from textaccess.models.manifest import read_manifest

from . import options
from .groups import SuggestingGroup
from .reports import print_listing
from .text_input import preload_spacy


@click.group("models", cls=SuggestingGroup)
def command() -> None:
    """List, pull and verify models. A MODEL is a name, a folder or a Hugging Face id."""


@command.command("list")
@options.as_json
def list_models(as_json: bool) -> None:
    """Show the embedded models, and whether spaCy's is here."""
    rows = [
        _row(name, "embedded", EMBEDDED / name, read_manifest(EMBEDDED / name).licence) for name in embedded_names()
    ]
    pipeline = spacy_model.find_pipeline()
    rows.append(_row(spacy_model.NAME, "present" if pipeline else "absent", pipeline, "MIT"))
    print_listing(rows, ["name", "status", "megabytes", "licence"], as_json)


def _row(name: str, status: str, folder: Path | None, licence: str) -> dict[str, object]:
    size = sum(path.stat().st_size for path in folder.rglob("*")) if folder else 0
    return {
        "name": name,
        "status": status,
        "megabytes": size / 1e6,
        "licence": licence,
        "folder": folder and str(folder),
    }


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="MODEL...")
def pull(names: tuple[str, ...]) -> None:
    """Download models, and print each folder."""
    for name in names:
        if name == spacy_model.NAME:
            print(spacy_model.installed_pipeline() or spacy_model.pull_pipeline())
        else:
            print(_verified(find_model(name, refresh=True)))


@command.command()
@click.argument("names", nargs=-1, metavar="[MODEL]...")
def verify(names: tuple[str, ...]) -> None:
    """Check the checksums of the models named, or of the embedded ones."""
    for name in names or embedded_names():
        if name == spacy_model.NAME:
            preload_spacy()
            spacy_model.load_pipeline("tok2vec", "parser", "ner")
        else:
            _verified(find_model(name))
        print(f"{name}: ok")


def _verified(folder: Path) -> Path:
    read_manifest(folder).verify(folder)
    return folder
