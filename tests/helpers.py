"""Running the real command, through real pipes."""

import json
import os
import select
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from textaccess.corpora.catalog import find_corpus
from textaccess.errors import MissingError

ROOT = Path(__file__).parent.parent
TA = str(Path(sys.executable).with_name("ta"))
CHANNEL = ROOT / "examples" / "channel.log"
SAMPLES = ROOT / "tests" / "chat" / "samples"
# Only a hung process takes this long.
PATIENCE_SECONDS = 120


@dataclass
class Result:
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def lines(self):
        return self.out.split("\n")[:-1]

    @property
    def records(self):
        return [json.loads(line) for line in self.lines]


def ta(*args, stdin="", status=0, env=None, cwd=None):
    """Run `ta`. An env value of None unsets the variable."""
    environment = {name: str(value) for name, value in {**os.environ, **(env or {})}.items() if value is not None}
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([TA, *map(str, args)], input=data, capture_output=True, env=environment, cwd=cwd)
    result = Result(done.returncode, done.stdout, done.stderr.decode())
    assert "Traceback" not in result.err, result.err
    assert result.status == status, result.err
    return result


def error_of(*args, status, **options):
    """The one message with which `ta` fails."""
    message = ta(*args, status=status, **options).err
    assert message.startswith("ta: ") and message.count("\n") == 1, message
    return message


def start(*args):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([TA, *map(str, args)], bufsize=0, **pipes)


def answer_to(process, line):
    """Write one line, and read one back while the pipe stays open."""
    process.stdin.write(f"{line}\n".encode())
    assert select.select([process.stdout], [], [], PATIENCE_SECONDS)[0], "no answer while the input was open"
    return process.stdout.readline().decode().removesuffix("\n")


def corpus(name):
    try:
        return find_corpus(name).fetch()
    except MissingError as error:
        pytest.skip(f"the corpus {name} cannot be had: {error}")


def beside_corpora(path):
    """A file of published outputs, which only a TA_DATA folder provides."""
    file = Path(os.environ.get("TA_DATA", "no TA_DATA")) / path
    if not file.exists():
        pytest.skip(f"{file} cannot be had: it has no download")
    return file
