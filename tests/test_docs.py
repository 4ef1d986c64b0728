"""The examples in the README and in the Python page, run as they are written."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, TA

TRANSCRIPTS = "".join(re.findall(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL))
EXAMPLES = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", TRANSCRIPTS, re.MULTILINE)


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_the_readme_shows_real_output(command, shown):
    env = os.environ | {"PATH": f"{Path(TA).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", command], cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr) == (shown, "")


def test_the_python_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(example, {})
    assert "PERSON@1 flew to GPE@1." in capsys.readouterr().out
