"""The examples of `--help` and the man pages, run as they are written in a copy of examples/."""

import shutil

import click
import pytest
from helpers import ROOT
from shell_lines import check_options, run_in_shell

from textaccess.cli.examples import EXAMPLES

ALL = [example for examples in EXAMPLES.values() for example in examples]


def each_of(examples):
    return pytest.mark.parametrize("command", [example.command for example in examples])


@each_of(example for example in ALL if example.quick)
def test_a_quick_example_runs(command, tmp_path):
    folder = shutil.copytree(ROOT / "examples", tmp_path / "examples")
    before = set(folder.rglob("*"))
    done = run_in_shell(command, folder)
    assert done.returncode == 0, done.stderr
    written = [file for file in set(folder.rglob("*")) - before if file.is_file()]
    assert done.stdout or command.startswith("eval ") or (written and all(file.stat().st_size for file in written))


@each_of(example for example in ALL if not example.quick)
def test_a_long_example_fits_its_options(command):
    assert check_options(command) > 0


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("ta train simplifier --open-dat --out x", "No such option"),
        ("yes | ta disentangle --to xml > out", "not one of"),
        ("ta train simplifier", "Missing"),
        ("ta train simplify --out x", "No such command"),
    ],
)
def test_a_wrong_example_does_not_fit(command, complaint):
    with pytest.raises(click.UsageError) as raised:
        check_options(command)
    assert complaint in raised.value.format_message()
