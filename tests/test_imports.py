"""Imports point one way. The layers are in pyproject.toml."""

import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, TA


@pytest.fixture
def package(tmp_path):
    """The code as an install lays it out: in the checkout, the linter cannot see cli/ and train/ as part of it."""
    for folder, home in {"textaccess": "textaccess", "cli": "textaccess/cli", "train": "textaccess/train"}.items():
        shutil.copytree(ROOT / folder, tmp_path / home, ignore=shutil.ignore_patterns("embedded", "__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path / "textaccess"


def lint(package):
    command = [Path(TA).with_name("lint-imports"), "--no-cache"]
    return subprocess.run(command, cwd=package.parent, capture_output=True, encoding="utf-8")


def test_imports_point_one_way(package):
    done = lint(package)
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_kind_of_wrong_import_is_caught(package):
    (package / "io/wrong.py").write_text("from textaccess.cli.output import warn\n")
    (package / "train/wrong.py").write_text("from ..cli import options\n")
    (package / "chat/wrong.py").write_text("def late():\n    from textaccess.simplify import words\n")
    (package / "simplify/wrong.py").write_text("import textaccess.train.runs\n")
    (package / "in_no_layer.py").touch()
    done = lint(package)
    assert done.returncode == 1
    report = " ".join(done.stdout.split())
    for importer, imported in [("io", "cli"), ("train", "cli"), ("chat", "simplify"), ("simplify", "train")]:
        assert f"textaccess.{importer} is not allowed to import textaccess.{imported}" in report
    assert "textaccess.in_no_layer" in report
