"""The man pages, from the commands' own help and examples. `make man` writes them to man/."""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

import click

from textaccess import __version__
from textaccess.errors import DataError, MissingError, UsageError

from .examples import EXAMPLES
from .groups import LazyGroup
from .main import ta
from .reports import GATE_FAILED

_SUMMARY = "Simplify English prose, and split chat logs into threads."
_CONVENTIONS = (
    "Files that end in .gz, .bz2 or .xz are unpacked. Data goes to standard output, and all else to standard error.",
    "A line filter writes one line for each line that it reads, in order, and answers as soon as its input goes idle. "
    'A stage that carries more than text writes JSON Lines marked "ta":1, which the next stage recognises.',
    "The default models are part of the package, so simplify and disentangle need no network. "
    "The simplifier's and the ranker's weights are for non-commercial use only.",
)
_STATUSES = {
    0: "Done.",
    GATE_FAILED: "A score is below --fail-under.",
    UsageError.exit_status: "An option is unknown or out of range, or contradicts another.",
    DataError.exit_status: "The input cannot be used, or the output cannot be written.",
    MissingError.exit_status: "A model, corpus, device or extra is missing or damaged.",
}
_ENVIRONMENT = {
    "TA_CACHE": "Where downloads go. The default is the user's cache folder.",
    "TA_DATA": "A folder with a subfolder for each corpus, used instead of downloads and never written to.",
    "TA_DATA_URL": "A mirror of GitHub's raw files to download corpora from.",
    "TA_FAIRSEQ_ENV": "The environment in which `ta train fairseq` runs fairseq. The default is in the cache.",
    "NO_COLOR": "Turns colours off, unless --color says always.",
}
_FILES = {"PREFIX/share/doc/textaccess/examples": "Sample files on which to try each page's examples."}
_ESCAPES = str.maketrans({"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti", "^": r"\(ha"})
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def documented_commands(context: click.Context | None = None) -> Iterator[click.Context]:
    """A context for each command that has a page. The subcommands of a small group share its page."""
    context = context or click.Context(ta, info_name="ta", **ta.context_settings)
    yield context
    if isinstance(context.command, LazyGroup):
        for inner in _subcommands(context):
            yield from documented_commands(inner)


def page_name(context: click.Context) -> str:
    return context.command_path.replace(" ", "-")


def outdated_pages(folder: Path) -> dict[Path, str | None]:
    """The text that each page should have instead, or None if its command is gone. A date alone is no change."""
    wanted = {folder / f"{page_name(each)}.1": "\n".join(_page(each)) + "\n" for each in documented_commands()}
    found = {file: file.read_text("utf-8") for file in folder.glob("*.1")}
    return {
        file: wanted.get(file)
        for file in sorted({*wanted, *found})
        if _DATE.sub("", wanted.get(file, ""), count=1) != _DATE.sub("", found.get(file, ""), count=1)
    }


def _page(context: click.Context) -> Iterator[str]:
    command, parent = context.command, context.parent
    summary = parent.command.summaries[command.name] if parent else _SUMMARY  # type: ignore[attr-defined]
    sharing = [] if isinstance(command, LazyGroup) else _subcommands(context)
    yield '.\\" Written by `make man` from the help text and cli/examples.py.'
    yield f'.TH {page_name(context).upper()} 1 {date.today()} "textaccess {__version__}" "User Commands"'
    yield from (".nr HY 0", ".nh", ".ad l")  # a hyphenated or stretched flag cannot be searched for
    yield from (".SH NAME", rf"{_text(page_name(context))} \- {_text(summary[0].lower() + summary[1:-1])}")
    yield from (".SH SYNOPSIS", "\n.br\n".join(map(_usage, sharing or [context])))
    yield from (".SH DESCRIPTION", _paragraphs([*_help(command), *(() if parent else _CONVENTIONS)]))
    if isinstance(command, click.Group):
        yield ".SH COMMANDS"
        yield from _list(command.summaries.items()) if isinstance(command, LazyGroup) else ()
    for inner in sharing:
        yield from (".TP", _usage(inner), _text(" ".join(_help(inner.command))))
        if options := list(_options(inner, inner.command.params)):
            yield from (".RS", *options, ".RE")
    yield from (".SH OPTIONS", *_options(context, command.get_params(context)))
    yield ".SH EXIT STATUS"
    has_gate = not parent or any("--fail-under" in param.opts for param in command.params)
    yield from _list((str(status), text) for status, text in _STATUSES.items() if status != GATE_FAILED or has_gate)
    if not parent:
        yield from (".SH ENVIRONMENT", *_list(_ENVIRONMENT.items()), ".SH FILES", *_list(_FILES.items()))
    yield from (".SH EXAMPLES", "\n.PP\n".join(_examples(context)))
    related = [*([parent] if parent else []), *(_subcommands(context) if not sharing else [])]
    yield from (".SH SEE ALSO", ",\n".join(f".BR {_text(page_name(each))} (1)" for each in related))


def _subcommands(context: click.Context) -> list[click.Context]:
    group = context.command
    if not isinstance(group, click.Group):
        return []
    commands = {name: group.get_command(context, name) for name in group.list_commands(context)}
    return [click.Context(command, context, name) for name, command in commands.items() if command]


def _usage(context: click.Context) -> str:
    return rf"\fB{_text(context.command_path)}\fR {_text(' '.join(context.command.collect_usage_pieces(context)))}"


def _help(command: click.Command) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in inspect.cleandoc(command.help or "").split("\n\n")]


def _options(context: click.Context, params: list[click.Parameter]) -> Iterator[str]:
    for param in params:
        if isinstance(param, click.Option) and (record := param.get_help_record(context)):
            flags, value = re.findall(r"^(.*?)( [^-/].*|)$", record[0])[0]
            breakable = _text(value).replace("|", r"|\:")
            yield from (".TP", rf"\fB{_text(flags)}\fI{breakable}\fR", _text(" ".join(record[1].split())))


def _examples(context: click.Context) -> Iterator[str]:
    for each in EXAMPLES[context.command_path]:
        yield "\n".join([f"{_text(each.purpose)}:", ".PP", ".RS 4", ".EX", _text(each.command), ".EE", ".RE"])


def _paragraphs(paragraphs: Iterable[str]) -> str:
    return "\n.PP\n".join(map(_text, paragraphs))


def _list(entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    for term, meaning in entries:
        yield from (".TP", rf"\fB{_text(term)}\fR", _text(meaning))


def _text(text: str) -> str:
    """Escape what roff would obey or typeset, so that an example can be pasted. `Code` becomes bold."""
    escaped = re.sub(r"\\\(ga(.+?)\\\(ga", r"\\fB\1\\fR", text.translate(_ESCAPES))
    escaped = re.sub(r"[^\x00-\x7f]", lambda match: rf"\[u{ord(match[0]):04X}]", escaped)
    return re.sub(r"(?m)^\.", r"\\&.", escaped)


if __name__ == "__main__":
    for file, text in outdated_pages(Path(sys.argv[1])).items():
        print(file)
        if text is None:
            file.unlink()
        else:
            file.write_text(text, "utf-8", newline="\n")
