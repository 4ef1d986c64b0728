"""Options that several commands share."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import click

from textaccess.devices import DEVICES
from textaccess.errors import UsageError
from textaccess.simplify.tokens import TOKEN_NAMES, checked_controls

Decorator = Callable[[Any], Any]


def stacked(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def _in_range(_: click.Context, option: click.Parameter, value: float | None) -> float | None:
    try:
        return checked_controls({str(option.name): value}).get(str(option.name))
    except UsageError as error:
        raise UsageError(f"{option.opts[0]}: {error}") from error


def _control(flag: str, help: str) -> Decorator:
    return click.option(flag, type=float, metavar="RATIO", callback=_in_range, help=help)


files = click.argument("files", nargs=-1, metavar="[FILE]...")
field = click.option("--field", metavar="NAME", help="Read JSON Lines, and work on this field of each.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
model = click.option("--model", metavar="MODEL", help="A model's name, folder or Hugging Face id.")
threads = click.option("--threads", type=click.IntRange(1), metavar="N", help="CPU threads.  [default: all cores]")
device = click.option(
    "--device",
    type=click.Choice(DEVICES),
    default="auto",
    show_default=True,
    help="auto takes CUDA if it works, and else the CPU.",
)
color = click.option(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    show_default=True,
    help="auto colours on a terminal.",
)
tagger = click.option("--tagger", default="spacy", show_default=True, help="spacy, flair or flair:MODEL.")
controls = stacked(
    _control("--nb-chars", "Length, as a ratio to the source's (0 to 2)."),
    _control("--lev-sim", "Similarity to the source (0 to 1); lower rewords more."),
    _control("--word-rank", "Rarity of words, as a ratio to the source's (0 to 2)."),
    _control("--dep-depth", "Depth of syntax, as a ratio to the source's (0 to 2)."),
)
copy = _control("--copy", "Share of the words that come from the source (0 to 1).")
bootstrap = stacked(
    click.option("--baseline", metavar="FILE", help="Test against this output with a paired bootstrap."),
    click.option("--samples", type=click.IntRange(1), default=1000, show_default=True, help="Bootstrap samples."),
    click.option("--seed", type=click.IntRange(0), default=12345, show_default=True, help="Bootstrap seed."),
)


def control_names(listed: str, flag: str = "--controls", titles: Mapping[str, str] = TOKEN_NAMES) -> list[str]:
    """The controls in a list such as `NbChars,lev-sim`, in any spelling."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalpha, name)).lower()

    known = {plain(spelling): name for name, title in titles.items() for spelling in (name, title)}
    spellings = re.split(",+", listed.strip(","))
    for given in spellings:
        if plain(given) not in known:
            raise UsageError(f"{flag}: there is no control {given!r}; choose from {', '.join(titles.values())}")
    return [known[plain(given)] for given in spellings]


class GreedyCommand(click.Command):
    """Lets `--refs ref.*` work as the shell expands it: a repeatable option takes every value after it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        greedy = {flag for param in self.params if param.multiple and param.metavar == "FILE..." for flag in param.opts}
        spread: list[str] = []
        current = None
        for arg in args:
            if arg.startswith("-") and arg != "-":
                current = arg.partition("=")[0] if arg.partition("=")[0] in greedy else None
            elif current and spread[-1] != current:
                spread.append(current)
            spread.append(arg)
        return super().parse_args(ctx, spread)
