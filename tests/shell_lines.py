"""Command lines as the docs show them: run in a real shell, or checked against the commands' options."""

import os
import shlex
import subprocess
from itertools import takewhile
from pathlib import Path

import click
from helpers import PATIENCE_SECONDS, TA

from textaccess.cli.main import ta

WITH_TA = os.environ | {"PATH": f"{Path(TA).parent}{os.pathsep}{os.environ['PATH']}"}


def run_in_shell(line, folder, pipefail=True):
    shell = ["bash", *(["-o", "pipefail"] if pipefail else []), "-c", line]
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8", "timeout": PATIENCE_SECONDS}
    return subprocess.run(shell, cwd=folder, env=WITH_TA, **options)


def check_options(line):
    """Parse each `ta` command of a line without running it, and return how many there are."""
    line = line.replace("\\\n", "").replace('"$(', "(").replace(')"', ")")
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = list(lexer)
    starts = [at for at, word in enumerate(words) if word == "ta" and (at == 0 or _is_operator(words[at - 1]))]
    for start in starts:
        args = list(takewhile(lambda word: not _is_operator(word), words[start + 1 :]))
        context = click.Context(ta, info_name="ta", **ta.context_settings)
        while isinstance(context.command, click.Group) and args and not args[0].startswith("-"):
            name, command, args = context.command.resolve_command(context, args)
            context = click.Context(command, context, name)
        if not {"--help", "--version"} & set(args):
            context.command.parse_args(context, args)
    return len(starts)


def _is_operator(word):
    return bool(word) and not word.strip("|&;<>()")
