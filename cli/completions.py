"""`ta completions`, and what the shells are offered for a command's values."""

from collections.abc import Callable, Iterable
from typing import Any

import click
from click.shell_completion import BashComplete, CompletionItem, FishComplete, ZshComplete

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command("completions")
@click.argument("shell", type=click.Choice(list(_SHELLS)), metavar="|".join(_SHELLS))
def command(shell: str) -> None:
    """Print the script that makes the Tab key complete ta's commands, options and values.

    Load it from the shell's start-up file. In zsh it must come after compinit.
    """
    script = _SHELLS[shell](click.get_current_context().find_root().command, {}, "ta", "_TA_COMPLETE").source()
    # click's script for fish would cut each description at its first comma.
    print(script.replace('string split ","', 'string split --max 1 ","'))


class _Offers(click.ParamType):
    name = "text"

    def __init__(self, names: Callable[[], Iterable[str]] = tuple, paths: str | None = None) -> None:
        self._names, self._paths = names, paths

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
        paths = [CompletionItem(incomplete, type=self._paths)] if self._paths else []
        # In this order, because bash's script forgets the names that come before a path.
        return paths + [CompletionItem(name) for name in self._names() if name.startswith(incomplete)]


def _models() -> list[str]:
    from textaccess.models.lookup import embedded_names

    return embedded_names()


def _test_sets() -> list[str]:
    from textaccess.corpora.testsets import TEST_SETS

    return list(TEST_SETS)


def _corpora() -> list[str]:
    from textaccess.corpora.catalog import all_corpora

    return list(all_corpora())


def complete_values(command: click.Command) -> None:
    """Give plain text parameters something to offer: files, unless the parameter says that it takes a name."""
    for param in command.params:
        placeholder = (param.metavar or "").strip("[].")
        if param.type is not click.STRING:
            continue
        if placeholder == "MODEL":
            param.type = _Offers(_models, "dir")
        elif param.name in ("test_set", "corpora"):
            param.type = _Offers(_test_sets if param.name == "test_set" else _corpora)
        elif isinstance(param, click.Argument) or placeholder in ("FILE", "DIR"):
            param.type = _Offers(paths="file")
    for inner in command.commands.values() if isinstance(command, click.Group) else ():
        complete_values(inner)
