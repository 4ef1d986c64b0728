"""The pages in man/."""

import os
import re
import shutil
import subprocess

import pytest
from helpers import ROOT, ta

from textaccess.cli.examples import EXAMPLES
from textaccess.cli.man_pages import documented_commands, outdated_pages, page_name

MAN = ROOT / "man"
needs_mandoc = pytest.mark.skipif(not shutil.which("mandoc"), reason="mandoc is not on PATH")


def test_the_pages_are_current():
    assert not [file.name for file in outdated_pages(MAN)], "run `make man`"


def test_a_changed_a_missing_and_a_left_over_page_are_outdated(tmp_path):
    folder = shutil.copytree(MAN, tmp_path / "man")
    (folder / "ta-simplify.1").write_text((MAN / "ta-simplify.1").read_text().replace("guard", "gaurd"))
    (folder / "ta-data.1").rename(folder / "ta-gone.1")
    outdated = {file.name: text is not None for file, text in outdated_pages(folder).items()}
    assert outdated == {"ta-simplify.1": True, "ta-data.1": True, "ta-gone.1": False}


def test_every_command_has_examples_of_itself():
    assert {context.command_path for context in documented_commands()} == set(EXAMPLES)
    for path, examples in EXAMPLES.items():
        assert examples and all(f"{path} " in f"{example.command} " for example in examples), path


def test_help_shows_the_same_examples():
    shown = ta("train", "disentangler", "--help").out
    assert all(example.command in shown for example in EXAMPLES["ta train disentangler"])


@needs_mandoc
def test_the_pages_pass_the_linter():
    done = subprocess.run(["mandoc", "-T", "lint", "-W", "warning", *MAN.glob("*.1")], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@needs_mandoc
def test_a_reader_sees_every_flag_and_can_paste_every_example():
    for context in documented_commands():
        command = ["mandoc", "-T", "utf8", MAN / f"{page_name(context)}.1"]
        typed = subprocess.check_output(command, encoding="utf-8", env=os.environ | {"LC_ALL": "C.UTF-8"})
        shown = " ".join(re.sub(".\b", "", typed).split())
        flags = [flag for param in context.command.params for flag in param.opts if flag.startswith("-")]
        examples = [" ".join(example.command.split()) for example in EXAMPLES[context.command_path]]
        assert not [text for text in ("EXIT STATUS", "EXAMPLES", *flags, *examples) if text not in shown]
