"""Tab completion, typed into the real shells."""

import os
import re
import select
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from helpers import PATIENCE_SECONDS, ROOT
from shell_lines import WITH_TA

from textaccess.cli.examples import EXAMPLES
from textaccess.cli.main import COMMANDS

pty = pytest.importorskip("pty")

LOADING = dict(zip(("bash", "zsh", "fish"), (each.command for each in EXAMPLES["ta completions"]), strict=True))
COMPLETED = {
    "eval-s": "eval-sari",
    "train disen": "train disentangler",
    "read-chat --date": "read-chat --date-order",
    "read-chat --from whats": "read-chat --from whatsapp",
    "read-chat helpd": "read-chat helpdesk.csv",
    "disentangle --model disen": "disentangle --model disentangler",
    "data pull wikis": "data pull wikisplit",
}
# A key that shows the line being edited between marks, and clears it.
SHOW_LINE = {
    "bash": """bind -x '"\\C-b": echo "<<""$READLINE_LINE>>"; READLINE_LINE='""",
    "zsh": """show() { echo "<<""$BUFFER>>"; BUFFER= }; zle -N show; bindkey '^B' show""",
}
STARTS = {"bash": (["--norc", "-i"], ":"), "zsh": (["-f", "-i"], "autoload -U compinit; compinit -u -D")}


@contextmanager
def on_a_terminal(command, home):
    ours, theirs = pty.openpty()
    env = WITH_TA | {"TERM": "vt100", "HOME": str(home), "COLUMNS": "200"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, cwd=ROOT / "examples", env=env, start_new_session=True, **streams) as shell:
        try:
            yield ours
        finally:
            shell.kill()
            os.close(ours)
            os.close(theirs)


def shown_after(keys, terminal):
    os.write(terminal, keys.encode())
    screen = b""
    while not (match := re.search(rb"<<([\w ./-]*)>>", screen)):
        assert select.select([terminal], [], [], PATIENCE_SECONDS)[0], screen
        screen += os.read(terminal, 4096)
    return match[1].decode().strip()


@pytest.mark.parametrize("shell", STARTS)
def test_the_tab_key(shell, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not on PATH")
    flags, first = STARTS[shell]
    with on_a_terminal([shell, *flags], tmp_path) as terminal:
        shown_after(f"""{first}; {LOADING[shell]}; {SHOW_LINE[shell]}; echo "<<""ready>>"\n""", terminal)
        lines = {typed: shown_after(f"ta {typed}\t\x02", terminal).removeprefix("ta ") for typed in COMPLETED}
    assert lines == COMPLETED


@pytest.mark.skipif(not shutil.which("fish"), reason="fish is not on PATH")
def test_fish(tmp_path):
    script = "; ".join([LOADING["fish"], *(f"complete --do-complete 'ta {typed}'" for typed in COMPLETED)])
    env = WITH_TA | {"HOME": str(tmp_path)}
    offered = subprocess.check_output(["fish", "--no-config", "-c", script], cwd=ROOT / "examples", env=env, text=True)
    assert [line.split("\t")[0] for line in offered.splitlines()] == [line.split()[-1] for line in COMPLETED.values()]
    assert f"eval-sari\t{COMMANDS['eval-sari']}\n" in offered
