"""`ta data`"""

import click

from textaccess.corpora.catalog import Corpus, all_corpora, find_corpus
from textaccess.corpora.testsets import TEST_SETS
from textaccess.errors import MissingError

from . import options
from .groups import SuggestingGroup
from .reports import print_listing


@click.group("data", cls=SuggestingGroup)
def command() -> None:
    """List, pull and verify corpora.

    They are kept in the user's cache (TA_CACHE), or read from the folder that TA_DATA names.
    """


@command.command("list")
@options.as_json
def list_corpora(as_json: bool) -> None:
    """Show each corpus, its licence, and whether it is here."""
    rows = [
        {
            "name": corpus.name,
            "status": "absent" if corpus.absent_files() else "present",
            "licence": corpus.licence,
            "description": corpus.description,
        }
        for corpus in all_corpora().values()
    ]
    print_listing(rows, list(rows[0]), as_json)


@command.command()
@click.argument("corpora", nargs=-1, required=True, metavar="NAME...")
def pull(corpora: tuple[str, ...]) -> None:
    """Download what is missing or damaged, and print each folder."""
    for corpus in _named(corpora):
        print(corpus.fetch(repair=True))


@command.command()
@click.argument("corpora", nargs=-1, metavar="[NAME]...")
def verify(corpora: tuple[str, ...]) -> None:
    """Check the checksums of the corpora named, or of all that are here."""
    here = [corpus for corpus in all_corpora().values() if corpus.folder.is_dir()]
    problems = []
    for corpus in _named(corpora) or here:
        if bad := corpus.absent_files() + corpus.damaged_files():
            problems.append(f"{corpus.folder / bad[0]} is missing or damaged; run `ta data pull {corpus.name}`")
        print(f"{corpus.name}: {f'{len(bad)} of {len(corpus.files)} files missing or damaged' if bad else 'ok'}")
    if problems:
        raise MissingError("; ".join(problems))


def _named(names: tuple[str, ...]) -> list[Corpus]:
    """A test set's name stands for its corpus."""
    return [find_corpus(TEST_SETS[name][0] if name in TEST_SETS else name) for name in names]
