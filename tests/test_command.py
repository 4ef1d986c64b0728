"""What every command promises."""

import signal
import subprocess
import sys

import pytest
from helpers import CHANNEL, PATIENCE_SECONDS, TA, answer_to, error_of, start, ta

import textaccess
from textaccess.cli.main import COMMANDS

FILTERS = {
    "simplify": ([], "The committee attempted to ascertain the cause."),
    "annotate-controls": (["--nb-chars", "0.8"], "One sentence."),
    "ner-unmask": ([], '{"ta":1,"text":"GPE@1","entities":{"GPE@1":"Oslo"}}'),
    "read-chat": ([], "[09:00] <ana> hello"),
    "strip-mentions": ([], "[09:00] <ana> hello"),
    "disentangle": ([], "[09:00] <ana> hello"),
}


@pytest.mark.parametrize("name", [*COMMANDS, "train simplifier", "train disentangler"])
def test_help(name):
    assert ta(*name.split(), "--help").out.startswith(f"Usage: ta {name}")


def test_an_unknown_command_is_a_usage_error():
    assert ta("nonsense", status=2).err.endswith("No such command 'nonsense'.\n")


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("simplfy", "`ta simplify`"),
        ("Strip_Mentions", "`ta strip-mentions`"),
        ("mask", "`ta ner-mask` or `ta ner-unmask`"),
        ("train disentangle", "`ta train disentangler`"),
        ("train simplify", "`ta train simplifier`"),
        ("models lsit", "`ta models list`"),
    ],
)
def test_a_mistyped_command_gets_a_suggestion(typed, suggested):
    assert ta(*typed.split(), status=2).err.endswith(f"Did you mean {suggested}?\n")


def test_every_public_name_resolves():
    assert [getattr(textaccess, name).__name__ for name in textaccess.__all__] == textaccess.__all__


@pytest.mark.parametrize("name", FILTERS)
def test_a_filter_answers_while_its_input_is_open_and_ends_quietly_on_interrupt(name):
    args, line = FILTERS[name]
    with start(name, *args) as process:
        assert answer_to(process, line)
        assert answer_to(process, line)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == -signal.SIGINT
        assert process.stderr.read() == b""


@pytest.mark.parametrize("name", FILTERS)
def test_head_ends_an_endless_filter_quietly(name):
    args, line = FILTERS[name]
    script = 'yes "$1" | "$0" "${@:2}" | head -n 1'
    done = subprocess.run(["bash", "-c", script, TA, line, name, *args], capture_output=True, timeout=PATIENCE_SECONDS)
    assert (done.stdout.count(b"\n"), done.stderr) == (1, b"")


@pytest.mark.parametrize("name", FILTERS)
def test_empty_binary_and_missing_input(name):
    args = [name, *FILTERS[name][0]]
    assert ta(*args).raw == b""
    assert "binary data" in error_of(*args, stdin=b"\x7fELF\x02\x01\0\0\0", status=3)
    assert "cannot read nowhere.txt" in error_of(*args, "nowhere.txt", status=3)


def test_the_locale_changes_nothing():
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert ta("read-chat", stdin="zoë: 日本 ✓\n", env=plain).records[0]["text"] == "日本 ✓"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_one_message():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([TA, "read-chat", CHANNEL], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (3, "ta: cannot write the output: No space left on device\n")


@pytest.mark.parametrize(
    ("args", "unwanted"),
    [
        (["--help"], {"numpy", "textaccess.chat", "textaccess.simplify"}),
        (["strip-mentions"], {"numpy", "tqdm", "dateutil", "ijson", "zipfile", "tempfile", "html"}),
        (["simplify"], {"torch", "transformers", "spacy", "numpy", "wordfreq", "huggingface_hub"}),
        (["disentangle"], {"torch", "transformers", "spacy", "scipy", "huggingface_hub"}),
    ],
)
def test_commands_import_only_what_they_need(args, unwanted):
    listing = ta(
        *args,
        stdin="ana: The committee attempted to ascertain the cause.\n",
        env={"PYTHONPROFILEIMPORTTIME": 1},
    ).err
    imported = {line.rpartition("|")[2].strip() for line in listing.splitlines()}
    assert "click" in imported and not imported & unwanted
