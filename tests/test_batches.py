"""`--out-dir`, on local workers, on a Dask cluster, and beside GNU parallel."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from helpers import CHANNEL, PATIENCE_SECONDS, ROOT, SAMPLES, TA, error_of, ta


def results(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != ".ta-done"
    }


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def running(*command):
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Forty logs, and what one local worker makes of them."""
    folder = tmp_path_factory.mktemp("many")
    (folder / "logs").mkdir()
    for number in range(40):
        (folder / f"logs/{number}.log").write_text(CHANNEL.read_text() * (20 + number))
    ta("disentangle", folder / "logs", "--out-dir", folder / "out", "--jobs", 1)
    return folder / "logs", results(folder / "out")


def test_folders_globs_same_names_and_bad_files(tmp_path):
    for name in ("a/day.log", "b/day.log", "b/day.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(CHANNEL, tmp_path / name)
    (tmp_path / "a/old.log.gz").write_bytes(gzip.compress(CHANNEL.read_bytes()))
    (tmp_path / "a/photo.png").write_bytes(b"\x89PNG\0\0")
    shutil.copytree(SAMPLES / "slack", tmp_path / "a/team")
    failed = ta("disentangle", "a", "b/*", "gone.log", "--out-dir", "out", "--jobs", 2, cwd=tmp_path, status=3)
    assert ["photo.png" in failed.err, "gone.log" in failed.err, "2 of 7 files failed" in failed.err] == [True] * 3
    written = results(tmp_path / "out")
    assert sorted(written) == ["a/day.jsonl", "a/old.jsonl", "a/team.jsonl", "b/day.log.jsonl", "b/day.txt.jsonl"]
    assert written["a/old.jsonl"] == ta("disentangle", tmp_path / "a/old.log.gz").raw


def test_documents_keep_their_names_and_inputs_are_never_overwritten(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").write_text("# They utilize numerous tools.\n\nThey utilize numerous tools.\n")
    ta("simplify", "docs", "--out-dir", "docs/simple", cwd=tmp_path)
    ta("simplify", "docs", "--out-dir", "docs/simple", cwd=tmp_path)
    assert results(tmp_path / "docs/simple") == {"a.md": ta("simplify", tmp_path / "docs/a.md").raw}
    (tmp_path / "link").symlink_to("docs")
    for out_dir in ("docs", "link"):
        assert "would overwrite an input" in error_of(
            "simplify", "docs/a.md", "--out-dir", out_dir, cwd=tmp_path, status=2
        )


def test_a_rerun_redoes_only_what_changed(tmp_path):
    inputs = [shutil.copy(CHANNEL, tmp_path / name) for name in ("a.log", "b.log")]

    def run(*flags):
        ta("strip-mentions", *inputs, "--out-dir", tmp_path / "out", "--jobs", 1, *flags)
        return [(tmp_path / "out" / name).stat().st_mtime_ns for name in ("a.log", "b.log")]

    first = run()
    assert run() == first
    inputs[1].write_text("ana: hi\n")
    second = run()
    assert second[0] == first[0] and (tmp_path / "out/b.log").read_text() == "ana: hi\n"
    run("--rate", 0)
    assert (tmp_path / "out/a.log").read_bytes() == CHANNEL.read_bytes()


def test_after_a_kill_the_same_command_finishes(many, tmp_path):
    logs, expected = many
    command = ["disentangle", logs, "--out-dir", tmp_path, "--jobs", 2]
    with running(TA, *command):
        wait_until(lambda: len(list(tmp_path.glob("*.jsonl"))) >= 3)
    assert all(path.read_bytes() == expected[path.name] for path in tmp_path.glob("*.jsonl"))
    assert len(list(tmp_path.glob("*.jsonl"))) < len(expected)
    ta(*command)
    assert results(tmp_path) == expected


def test_a_cluster_that_loses_a_worker_gives_the_local_result(many, tmp_path):
    logs, expected = many
    dask, file, out = Path(sys.executable).with_name("dask"), tmp_path / "scheduler.json", tmp_path / "out"
    on_loopback = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    ]
    with ExitStack() as stack:
        stack.enter_context(running(dask, "scheduler", "--port", 0, *on_loopback))
        worker = [dask, "worker", "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path, *on_loopback]
        doomed, _ = (stack.enter_context(running(*worker)) for _ in range(2))
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        import distributed

        with distributed.Client(address) as client:
            client.wait_for_workers(2, PATIENCE_SECONDS)
        batch = stack.enter_context(running(TA, "disentangle", logs, "--out-dir", out, "--cluster", address))
        wait_until(lambda: len(list(out.glob("*.jsonl"))) >= 4)
        doomed.kill()
        assert len(list(out.glob("*.jsonl"))) < len(expected)
        assert batch.wait(PATIENCE_SECONDS) == 0
    assert results(out) == expected


def test_the_gnu_parallel_example(tmp_path):
    if not shutil.which("parallel"):
        pytest.skip("GNU parallel is not on PATH")
    (example,) = re.findall(r"^parallel .*", (ROOT / "docs/batches.md").read_text(), re.MULTILINE)
    (tmp_path / "logs").mkdir()
    for name in ("a.log", "b c.log"):
        shutil.copy(CHANNEL, tmp_path / "logs" / name)
    env = os.environ | {"PATH": f"{Path(TA).parent}{os.pathsep}{os.environ['PATH']}", "HOME": str(tmp_path)}
    subprocess.run(["bash", "-c", example], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "logs/b c.jsonl").read_bytes() == ta("disentangle", tmp_path / "logs/b c.log").raw


def test_usage(tmp_path):
    assert "cannot read standard input" in error_of("disentangle", "--out-dir", tmp_path, status=2)
    assert "need --out-dir" in error_of("disentangle", "--jobs", 2, status=2)
    assert "no model nowhere" in error_of("disentangle", CHANNEL, "--out-dir", tmp_path, "--model", "nowhere", status=4)
