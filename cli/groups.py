"""Groups of commands: loading by name, suggestions for a mistyped name, and examples under `--help`."""

import gc
import importlib
from typing import Any

import click


class _ContextWithExamples(click.Context):
    def get_help(self) -> str:
        from .examples import examples_help

        return super().get_help() + examples_help(self.command_path)


class SuggestingGroup(click.Group):
    """Answers a mistyped command with the names that it may stand for."""

    context_class = _ContextWithExamples

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        typed, names = args[0], self.list_commands(ctx)
        if typed in names or typed.startswith("-") or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        likely = " or ".join(f"`{ctx.command_path} {name}`" for name in _likely_names(typed.lower(), names))
        ctx.fail(f"No such command {typed!r}." + (f" Did you mean {likely}?" if likely else ""))


def _likely_names(typed: str, names: list[str]) -> list[str]:
    """The names that hold what was typed, as `eval-sari` holds `sari`, or else the one spelled most like it."""
    from difflib import get_close_matches

    return [name for name in names if len(typed) > 2 and typed in name] or get_close_matches(typed, names, n=1)


class LazyGroup(SuggestingGroup):
    """Imports `package.command_name` only when that command runs."""

    def __init__(self, name: str, summaries: dict[str, str], module_prefix: str = "", help: str = "") -> None:
        super().__init__(name, help=help, context_settings={"help_option_names": ["-h", "--help"]})
        self.summaries, self._module_prefix = summaries, module_prefix

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.summaries:
            return None
        command = _load(self._module_prefix + cmd_name.replace("-", "_"))
        command.context_class = _ContextWithExamples
        if ctx.resilient_parsing:
            from .completions import complete_values

            complete_values(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self.summaries.items()))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        names = [
            CompletionItem(name, help=text) for name, text in self.summaries.items() if name.startswith(incomplete)
        ]
        return names + click.Command.shell_complete(self, ctx, incomplete)


def _load(module: str) -> click.Command:
    """What an import makes lives as long as the process. Searching it for garbage would slow a short run."""
    gc.disable()
    try:
        return importlib.import_module(f".{module}", __package__).command
    finally:
        gc.freeze()
        gc.enable()
