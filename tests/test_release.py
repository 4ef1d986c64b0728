"""The three ways to install what is committed, each in a clean environment outside the checkout.

`make test-release` runs these. TA_RELEASE_PYTHON names the Python to install for.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import PATIENCE_SECONDS, ROOT, TA

pytestmark = pytest.mark.slow

UV = Path(TA).with_name("uv")
PYTHON = os.environ.get("TA_RELEASE_PYTHON", sys.executable)
NO_NETWORK = """import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(99))
"""


def run(*command, timeout=None, **options):
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=timeout, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    # pip's filtered clone of a shallow repository makes git 2.39 start processes until memory runs out.
    assert run("git", "rev-parse", "--is-shallow-repository", cwd=ROOT) == "false\n", "run `git fetch --unshallow`"
    run("git", "clone", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def built(clone, tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--python", PYTHON, "--out-dir", folder, clone)
    return folder


@pytest.fixture(scope="module", params=["wheel", "sdist", "git"])
def prefix(request, clone, built, tmp_path_factory):
    sources = {
        "wheel": next(built.glob("*.whl")),
        "sdist": next(built.glob("*.tar.gz")),
        "git": f"git+{clone.as_uri()}",
    }
    folder = tmp_path_factory.mktemp(request.param)
    run(UV, "venv", "--seed", "--python", PYTHON, folder)
    # uv links the dependencies from its cache, which spares pip unpacking them three times.
    run(UV, "pip", "install", "--python", folder, "--requirements", clone / "pyproject.toml")
    run(folder / "bin/pip", "install", sources[request.param], cwd=folder)
    return folder


@pytest.fixture
def offline(prefix, tmp_path):
    """Runs a shell line among the installed examples, with an empty home, and ends any Python that goes online."""
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    env = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    examples = prefix / "share/doc/textaccess/examples"
    return lambda line: run("bash", "-o", "pipefail", "-c", line, cwd=examples, env=env, timeout=PATIENCE_SECONDS)


def test_both_jobs_run_offline_without_torch(offline):
    assert offline("""python -c 'import socket; socket.getaddrinfo("localhost", 0)'; echo $?""") == "99\n"
    assert offline("""python -c 'import importlib.util as u; print(u.find_spec("torch"))'""") == "None\n"
    simplified = offline("ta simplify notice.txt")
    assert "ascertain" not in simplified and "1924" in simplified and simplified.count("\n") == 6
    scores = json.loads(offline("ta disentangle channel.log | ta eval-threads --gold channel.annotation.txt --json"))
    assert scores["link_f1"] > 60


def test_every_file_of_the_package_is_installed(prefix, clone, offline):
    (packages,) = prefix.glob("lib/*/site-packages")
    tracked = run("git", "ls-files", "textaccess", "cli", "train", cwd=clone).splitlines()
    assert {"textaccess/py.typed", "train/fairseq/environment.yml"} <= set(tracked)
    assert not [file for file in tracked if not (packages / "textaccess" / file.removeprefix("textaccess/")).is_file()]
    assert not [name for name in ("cli", "train", "tests") if (packages / name).exists()]
    models = sorted(folder.name for folder in (clone / "textaccess/models/embedded").iterdir())
    assert offline("ta models verify").splitlines() == [f"{name}: ok" for name in models]


def test_the_licence_and_the_notices_are_installed(prefix):
    (licences,) = prefix.glob("lib/*/site-packages/textaccess-*.dist-info/licenses")
    assert "the textaccess authors" in (licences / "LICENSE").read_text("utf-8")
    assert "non-commercial use only" in (licences / "NOTICE").read_text("utf-8").lower()
    assert (licences / "licenses/Apache-2.0.txt").is_file()
    assert "WordNet" in (licences / "textaccess/simplify/data/NOTICE").read_text("utf-8")


def test_man_finds_the_pages(prefix, clone, offline):
    assert sorted(os.listdir(prefix / "share/man/man1")) == sorted(os.listdir(clone / "man"))
    if not shutil.which("man"):
        pytest.skip("man is not on PATH")
    assert offline("man -w ta") == f"{prefix}/share/man/man1/ta.1\n"
    assert "EXIT STATUS" in offline("man ta-train-simplifier")
