"""The entry point: finds a command by name, and turns every failure into one message and a status."""

import gc
import os
import signal
import sys

import click

from textaccess import __version__
from textaccess.errors import TextAccessError

from .groups import LazyGroup

# The summaries live here so that `ta --help` imports no command.
COMMANDS = {
    "simplify": "Simplify English prose without losing facts.",
    "candidates": "List the ways to split and shorten sentences.",
    "annotate-controls": "Prefix sentences or pairs with control tokens.",
    "ner-mask": "Replace named entities with placeholders.",
    "ner-unmask": "Put masked entities back.",
    "eval-sari": "Score simplifications: SARI, BLEU, FKGL and more.",
    "eval-controls": "Measure how well a simplifier obeys its controls.",
    "disentangle": "Split chat logs into threads.",
    "read-chat": "Turn chat logs into message records.",
    "strip-mentions": "Remove the names that open chat messages.",
    "eval-threads": "Score threads: link F1, VI, exact match and more.",
    "chat-stats": "Describe the threads, users and mentions of chat logs.",
    "models": "List, pull and verify models.",
    "data": "List, pull and verify corpora.",
    "train": "Train a model of your own.",
    "completions": "Print the script for Tab completion in bash, zsh or fish.",
}

ta = click.version_option(__version__, prog_name="ta")(
    LazyGroup("ta", COMMANDS, help="Make text easier to take in. Commands read the files named, or standard input.")
)


def main() -> None:
    # The default actions end the process quietly, even while an engine's threads are busy.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Tables and records hold few cycles, so the usual pace of searching for them is wasted.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # NumPy only multiplies small matrices here, and its idle threads would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    if not (sys.stderr and sys.stderr.isatty()):
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        try:
            ta(prog_name="ta")
        finally:
            sys.stdout.flush()
            gc.freeze()  # spares the search for cycles at exit
    except TextAccessError as error:
        click.echo(f"ta: {error}", err=True)
        sys.exit(error.exit_status)
    except OSError as error:
        click.echo(f"ta: cannot write {error.filename or 'the output'}: {error.strerror or error}", err=True)
        os._exit(TextAccessError.exit_status)  # a normal exit would try to flush again
