"""What the fairseq recipe does outside fairseq's environment."""

import gzip
import struct

import numpy as np
import pytest

from textaccess.errors import DataError, MissingError, UsageError
from textaccess.train.fairseq.embeddings import EMBEDDINGS_FILE, write_embeddings
from textaccess.train.fairseq.environment import ENVIRONMENT_FILE, VARIABLE
from textaccess.train.fairseq.export import SIDES, export, side_file
from textaccess.train.fairseq.settings import Settings
from textaccess.train.fairseq.trainer import FairseqTrainer
from textaccess.train.fairseq.vector_files import check_vector_file, read_vectors
from textaccess.train.variants.variant import Variant

EXAMPLE = {
    "source": "Ada resides at a big farm.",
    "simple": "Ada lives at a farm.",
    "masked": ["PERSON@1 resides at a big farm.", "PERSON@1 lives at a farm."],
    "controls": {"nb_chars": 0.8, "lev_sim": 0.7, "word_rank": 0.9, "faithful": 1.0},
    "is_exact": True,
}
VECTORS = "3 2\nfarm 1 2 \nFarm 3 4 \nBIG 5 -6e-1 \n"


def test_the_export_has_only_the_variants_controls_and_no_token_outside_the_dictionary(tmp_path):
    codec = export(Variant(("lev_sim",), ner=True), [EXAMPLE] * 20, tmp_path / "data", 200, seed=1)
    sources, targets = (side_file(tmp_path / "data", "train", side).read_text().splitlines() for side in SIDES)
    dictionary = (tmp_path / "data/dict.complex.txt").read_text().split()[::2]
    assert len(sources) == len(targets) == 20 and len(set(dictionary)) == len(dictionary)
    assert set(" ".join(sources + targets).split()) <= set(dictionary)
    assert "<lev_sim=0.35>" in dictionary and "<nb_chars=0.80>" not in dictionary and "▁Ada" not in dictionary
    for source, target in zip(sources, targets, strict=True):
        assert source.split()[:3] == ["<lev_sim=0.70>", "<PERSON>", target.split()[0]]
    assert all(codec.encode(word) == [f"▁{word}"] for word in codec.stand_ins)


def test_vectors_go_to_whole_words_centred_and_at_fairseqs_scale(tmp_path):
    codec = export(Variant(), [EXAMPLE], tmp_path / "data", 200, seed=1)
    (tmp_path / "en.vec").write_text("farm 10 0\nbig 30 0\nes 7 7\nzebra 1 1\n")
    assert "es" in codec.vocabulary()
    write_embeddings(str(tmp_path / "en.vec"), codec, tmp_path / "data", 2, seed=1)
    header, *lines = (tmp_path / "data" / EMBEDDINGS_FILE).read_text().splitlines()
    rows = {piece: list(map(float, values)) for piece, *values in map(str.split, lines)}
    assert (header, rows) == ("2 2", {"▁farm": [-1, 0], "▁big": [1, 0]})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("en.vec", VECTORS.encode()),
        ("en.vec.gz", gzip.compress(VECTORS.encode())),
        ("no-header.txt", VECTORS.partition("\n")[2].encode()),
        ("windows.vec", VECTORS.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("tabs.vec", VECTORS.replace(" ", "\t").encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_words_own_case_is_preferred(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    check_vector_file(str(tmp_path / name), 2)
    found = read_vectors(str(tmp_path / name), ["Farm", "FARM", "big", "cow"], 2)
    assert list(found) == ["Farm", "FARM", "big"]
    assert np.allclose(list(found.values()), [[3, 4], [1, 2], [5, -0.6]])


def test_a_damaged_vector_is_named_by_its_line(tmp_path):
    (tmp_path / "en.vec").write_text(VECTORS + "cow 1\n")
    with pytest.raises(DataError, match="line 5: expected a word and its 2 numbers"):
        read_vectors(str(tmp_path / "en.vec"), ["cow"], 2)


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        (None, UsageError, "there is no file"),
        (b"", DataError, "holds no vectors"),
        (b"The cat sat.\n", DataError, "line 1: expected a word"),
        (VECTORS.encode(), UsageError, "use --dim 2"),
        (struct.pack("<iii", 793712314, 12, 300), DataError, "cut short"),
    ],
)
def test_bad_vectors_are_refused_before_any_work(content, error, message, tmp_path):
    if content is not None:
        (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(error, match=message):
        FairseqTrainer(Settings(embeddings=str(tmp_path / "vectors")), "cpu", 1)


def test_a_missing_environment_and_an_impossible_shape_are_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "env"))
    with pytest.raises(MissingError) as raised:
        FairseqTrainer(Settings(), "cpu", 1)
    assert f"micromamba create -y -p {tmp_path / 'env'} -f " in str(raised.value) and ENVIRONMENT_FILE.is_file()
    with pytest.raises(UsageError, match="--heads 8 does not divide --dim 300"):
        FairseqTrainer(Settings(heads=8), "cpu", 1)
