"""Find fairseq's environment, and run `job.py` in it."""

import json
import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from textaccess.errors import MissingError, TextAccessError
from textaccess.io.download import cache_folder

from ..progress import log

VARIABLE = "TA_FAIRSEQ_ENV"
ENVIRONMENT_FILE = Path(__file__).with_name("environment.yml")
JOB = Path(__file__).with_name("job.py")
LOG_FILE = "fairseq.log"
_HAS_PACKAGES = "from importlib.util import find_spec as has; assert has('fairseq') and has('ctranslate2')"
_HAS_CUDA = "import torch; assert torch.cuda.is_available()"


def find_python(device: str = "auto") -> Path:
    prefix = Path(os.environ.get(VARIABLE) or cache_folder() / "fairseq").absolute()
    python = prefix / "python.exe" if os.name == "nt" else prefix / "bin" / "python"
    if not _succeeds(python, _HAS_PACKAGES):
        create = shlex.join(["micromamba", "create", "-y", "-p", str(prefix), "-f", str(ENVIRONMENT_FILE)])
        raise MissingError(
            f"{prefix} lacks fairseq or ctranslate2; name an environment in {VARIABLE}, or make it with: {create}"
        )
    if device == "cuda" and not _succeeds(python, _HAS_CUDA):
        raise MissingError(f"the torch in {prefix} finds no CUDA device; use --device cpu")
    return python


def run_job(python: Path, arguments: Sequence[str], folder: Path, threads: int) -> None:
    """Keep all that fairseq says in the folder's log, and pass on its progress."""
    variables = {
        "OMP_NUM_THREADS": str(threads),
        "MKL_NUM_THREADS": str(threads),
        # fairseq's checkpoints hold its arguments as objects. The only ones loaded are this run's own.
        "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1",
    }
    last = ""
    with (
        (folder / LOG_FILE).open("a", buffering=1, encoding="utf-8") as record,
        subprocess.Popen(
            [python, "-I", "-u", "-X", "utf8", JOB, *arguments],
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.PIPE,  # the job ends when this closes
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as job,
    ):
        for line in job.stdout or ():
            record.write(line)
            last = line.strip() or last
            _report(line)
        job.wait()
    if job.returncode:
        reason = f"signal {-job.returncode}" if job.returncode < 0 else last[:200]
        raise TextAccessError(f"fairseq failed ({reason}); see {folder / LOG_FILE}. The same command carries on")


def _report(line: str) -> None:
    _, _, logger, message = fields if len(fields := line.split(" | ", 3)) == 4 else [""] * 4
    if logger in ("train", "train_inner") and message.startswith("{"):
        stats = {name.removeprefix("train_"): value for name, value in json.loads(message).items()}
        log.info("epoch %s, step %s: loss %s", stats["epoch"], stats.get("num_updates"), stats.get("loss"))


def _succeeds(python: Path, code: str) -> bool:
    try:
        return not subprocess.run([python, "-I", "-c", code], stdin=subprocess.DEVNULL, capture_output=True).returncode
    except OSError:
        return False
