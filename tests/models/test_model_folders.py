import json
import shutil

import pytest
from helpers import CHANNEL, error_of, ta

from textaccess.models.lookup import EMBEDDED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EMBEDDED / "disentangler", tmp_path / "model")


def test_the_embedded_models_are_whole_and_small():
    assert ta("models", "verify").lines == ["disentangler: ok", "ranker: ok", "simplifier: ok"]
    rows = {row["name"]: row for row in ta("models", "list", "--json").records}
    assert rows["simplifier"]["megabytes"] < 80 and rows["disentangler"]["megabytes"] < 25
    assert "Non-commercial" in rows["simplifier"]["licence"]


def test_a_folder_is_a_model(folder):
    assert ta("disentangle", "--model", folder, CHANNEL).raw == ta("disentangle", CHANNEL).raw


def test_one_changed_bit_is_found(folder):
    weights = bytearray((folder / "second.onnx").read_bytes())
    weights[len(weights) // 2] ^= 1
    (folder / "second.onnx").write_bytes(weights)
    assert "second.onnx has the wrong checksum" in error_of("models", "verify", folder, status=4)
    assert "second.onnx has the wrong checksum" in error_of("disentangle", "--model", folder, status=4)


def test_a_missing_file_is_named(folder):
    (folder / "first.onnx").unlink()
    assert "first.onnx is missing" in error_of("disentangle", "--model", folder, status=4)
    (folder / "manifest.json").unlink()
    assert "not a model folder" in error_of("disentangle", "--model", folder, status=4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "upgrade textaccess"),
        ({"files": []}, "cannot be read"),
        ({"settings": {}}, "no 'decoding'"),
    ],
)
def test_a_bad_manifest(folder, change, message):
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    assert message in error_of("disentangle", "--model", folder, status=4)
