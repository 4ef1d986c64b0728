import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import CHANNEL, ta
from thread_logs import link_f1, manifest_of, train

from textaccess import Disentangler, read_chat
from textaccess.chat.linker.ensemble import Opinions, Routing
from textaccess.errors import MissingError, UsageError
from textaccess.train.disentangler.ensemble import choose_routes


def write_halves(folder, name, rounds):
    """The example's threads, which the default model finds, and then a crowd in which each answers the last."""
    lines = CHANNEL.read_text().splitlines()
    links = [
        (each.index if each.reply_to is None else each.reply_to)
        for each in Disentangler().disentangle(read_chat(CHANNEL))
    ]
    for at in range(rounds):
        links.append(len(lines) - 1 if at >= 5 else None)
        lines.append(f"[09:30] <guest{at}> hello, how do I install package {at}?")
    (folder / f"{name}.log").write_text("\n".join(lines) + "\n")
    annotated = (f"{parent} {at} -\n" for at, parent in enumerate(links) if parent is not None)
    (folder / f"{name}.annotation.txt").write_text("".join(annotated))
    return folder / f"{name}.log"


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool")
    dev = write_halves(folder, "dev", 30)
    previous = train("disentangler", dev, "--config", "previous", "--out", folder / "previous")
    informed = train(
        "ensemble",
        "disentangler",
        previous,
        "--by",
        "users",
        "--dev",
        dev,
        "--mentions",
        "kept",
        "--out",
        folder / "informed",
    )
    return SimpleNamespace(dev=dev, previous=previous, informed=informed)


def test_an_informed_ensemble_beats_both_its_members(pool, tmp_path):
    settings = manifest_of(pool.informed)["settings"]
    chosen = [settings["members"][member]["name"] for (member,) in settings["routing"]["routes"].values()]
    assert chosen == ["disentangler"] + ["previous"] * 4
    unseen = write_halves(tmp_path, "unseen", 24)
    assert link_f1(pool.informed, unseen) > max(link_f1(None, unseen), link_f1(pool.previous, unseen)) + 10
    assert manifest_of(pool.informed)["tuning_scores"]["link_f1"] == round(link_f1(pool.informed, pool.dev), 2)


def test_the_folder_stands_alone_and_streams(pool, tmp_path):
    moved = shutil.copytree(pool.informed, tmp_path / "moved")
    batches = Disentangler(moved).disentangle_batches([message] for message in read_chat(pool.dev))
    assert ta("disentangle", "--model", moved, pool.dev).records == [message.to_record() for (message,) in batches]

    manifest = manifest_of(moved)
    del manifest["settings"]["routing"]["routes"]["3"]
    (moved / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(MissingError, match="its members or routes cannot be read"):
        Disentangler(moved)


def test_a_majority_wins_and_its_files_are_stored_once(pool, tmp_path):
    voting = train(
        "ensemble", "disentangler", pool.previous, "disentangler", "--dev", pool.dev, "--out", tmp_path / "voting"
    )
    voted, alone = (
        [each.reply_to for each in Disentangler(model).disentangle(read_chat(pool.dev))] for model in (voting, None)
    )
    assert voted == alone
    assert len(manifest_of(voting)["files"]) == 4


@pytest.mark.parametrize(
    ("combine", "members", "winner"),
    [("vote", [0, 1, 2], 1), ("mean", [0, 1, 2], 2), ("vote", [0, 2], 2), ("vote", [1], 1)],
)
def test_votes_means_and_ties(combine, members, winner):
    chances = np.array([[[0.2, 0.45, 0.35], [0.3, 0.4, 0.3], [0.0, 0.1, 0.9]]])
    opinions = Opinions([{}], chances.argmax(axis=2), chances)
    assert Routing({}, {"": members}, combine).scores(opinions).argmax() == winner


def test_several_properties_add_up_even_where_dev_has_no_message():
    values = [{"users": 1, "soft-mention": 0}, {"users": 5, "soft-mention": 0}, {"users": 1, "soft-mention": 1}]
    correctness = np.array([[0.9, 0.5, 0.8], [0.1, 0.9, 0.8], [0.9, 0.1, 0.8]])
    dev = [SimpleNamespace(annotated_values=values, correctness=correctness)]
    assert choose_routes(dev, {"users": (1, 5, 9)}, 1) == {"0": [0], "1": [1], "2": [2]}
    assert choose_routes(dev, {"users": (1, 5), "soft-mention": ()}, 2) == {
        "0,0": [2, 0],
        "0,1": [0, 2],
        "1,0": [2, 1],
        "1,1": [2, 0],
    }


def test_bad_pools(pool, tmp_path):
    with pytest.raises(UsageError, match="at least two"):
        train("ensemble", "disentangler", "--out", tmp_path / "model")
    with pytest.raises(UsageError, match="is an ensemble itself"):
        train("ensemble", "disentangler", pool.informed, "--out", tmp_path / "model")
