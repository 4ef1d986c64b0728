"""`ta chat-stats` and `ta eval-threads --by`, on a log small enough to count in one's head."""

import pytest
from helpers import CHANNEL, SAMPLES, corpus, error_of, ta

from textaccess import Message, read_chat
from textaccess.chat.annotations import read_threadings
from textaccess.chat.properties import PROPERTIES, DialogueWindow, soft_mentions
from textaccess.chat.statistics import ChatStatistics
from textaccess.errors import MissingError, UsageError
from textaccess.plots.figure import check_plot_file, open_figure

LOG = """\
[23:50] <ana> context only
[23:58] <bo> my disk is full
=== cy [~c@example.net]  has joined #help
[23:59] <cy> hello
[00:01] <ana> bo: try du, as cy would say
[00:02] <bo> thanks
"""
GOLD = "1 1 -\n2 2 -\n3 3 -\n1 4 -\n1 5 -\n4 5 -\n"
WRONG = "day:1 1 -\nday:2 2 -\nday:3 3 -\nday:3 4 -\nday:4 5 -\n"
RIGHT = WRONG.replace("3 4", "1 4")


@pytest.fixture
def day(tmp_path, monkeypatch):
    files = {"day.log": LOG, "day.annotation.txt": GOLD, "right.links": RIGHT, "wrong.links": WRONG}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return ["--gold", "day.annotation.txt"]


def test_the_window_holds_fifty_messages_and_no_events():
    window = DialogueWindow()
    window.add(Message(text="hi", speaker="ana"))
    assert window.add(Message(text="joined", speaker="cy", kind="event")) is None
    values = [window.add(Message(text="ask ana", speaker="bo")) for _ in range(50)]
    assert values[-2] == {"users": 2, "activity": 49, "soft-mention": 1, "direct-mention": 0}
    assert values[-1] == {"users": 1, "activity": 50, "soft-mention": 0, "direct-mention": 0}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ana: hi", set()),
        ("@ana see Bo Li's note", {"Bo Li"}),
        ("ana: thanks (ana)", {"ana"}),
        ("a banana, an ana_2, and me, cy", set()),
    ],
)
def test_soft_mentions(text, names):
    earlier = [Message(text="", speaker=name) for name in ("ana", "Bo Li", None)]
    assert soft_mentions([*earlier, Message(text=text, speaker="cy")]) == names


def test_sub_ranges():
    distance = PROPERTIES["distance"]
    labels = [distance.labels[distance.sub_range(value)] for value in (0, 2, 3, 5, 49, 50, 900)]
    assert labels == ["0", "2", "3-5", "3-5", "31-49", "50+", "50+"]
    assert PROPERTIES["soft-mention"].sub_range(2) == 1


def test_statistics_with_gold(day, tmp_path):
    (report,) = ta("chat-stats", "day.log", *day, "--json", "--plot", "stats.svg").records
    assert report["thread_length"] == {"mean": 2, "sd": 1, "n": 2}
    expected = {
        "message_words": 13 / 4, "thread_users": 1.5, "thread_minutes": 4, "thread_span": 4, "log_users": 3,
        "user_threads": 1, "user_density": 11 / 4, "user_activity": 6 / 4, "antecedent_distance": 1,
        "thread_starts": 0.5, "direct_mentions": 0.25, "soft_mentions": 0.25, "thread_density": None,
    }  # fmt: skip
    assert {name: report[name]["mean"] for name in expected} == expected
    assert report["direct_mentions_by"]["distance"]["3-5"] == {"mean": 1, "sd": 0, "n": 1}
    assert "mean 3.25, n=4" in (tmp_path / "stats.svg").read_text()


def test_predicted_threads_are_read_from_records_or_made():
    records = ta("disentangle", CHANNEL).out
    table = ta("chat-stats", CHANNEL).out
    assert table == ta("chat-stats", stdin=records).out and "threads:predicted|logs:1" in table
    one_thread = "".join(f'{{"ta":1,"index":{at},"text":"x","speaker":"{at}","thread":0}}\n' for at in range(3))
    (report,) = ta("chat-stats", "--json", stdin=one_thread).records
    assert (report["thread_length"]["mean"], report["thread_density"]["mean"]) == (3, 1)


def test_an_export_with_native_threads():
    spoken = sum(message.kind != "event" for message in read_chat(SAMPLES / "slack"))
    lengths = ta("chat-stats", "--json", SAMPLES / "slack").records[0]["thread_length"]
    assert lengths["mean"] * lengths["n"] == pytest.approx(spoken, abs=0.01)


def test_the_dev_split_has_the_thesis_share_of_direct_mentions():
    folder = corpus("ubuntu-irc") / "dev"
    statistics = ChatStatistics(read_threadings(sorted(folder.glob("*.annotation.txt"))))
    for log in folder.glob("*.ascii.txt"):
        statistics.add(read_chat(log))
    assert statistics.measures["direct_mentions"].mean == pytest.approx(0.40, abs=0.005)


def test_statistics_of_bad_input(day):
    assert "no messages" in error_of("chat-stats", status=3)
    assert "no gold for the log channel" in error_of("chat-stats", CHANNEL, *day, status=3)
    assert "its gold goes on to 5" in error_of("chat-stats", *day, stdin=LOG[: LOG.index("===")], status=3)
    assert ".png, .svg, .pdf" in error_of("chat-stats", "day.log", "--plot", "stats.txt", status=2)


def filled(parts):
    return {part["range"]: (part["lines"], round(part["tc"])) for part in parts if part["lines"]}


def test_a_breakdown_of_one_system(day):
    args = ["wrong.links", *day, "--by", "distance", "--by", "soft-mention", "--logs", "day.log", "--json"]
    (report,) = ta("eval-threads", *args).records
    assert filled(report["by"]["distance"]) == {"0": (3, 100), "1": (1, 67), "3-5": (1, 50)}
    assert filled(report["by"]["soft-mention"]) == {"no": (3, 89), "yes": (1, 50)}
    assert report["tc"] == pytest.approx((300 + 200 / 3 + 50) / 5, abs=1e-4)


def test_the_messages_come_from_records_or_from_beside_the_gold(day, tmp_path):
    def lines(*files, stdin=""):
        (report,) = ta("eval-threads", *files, *day, "--by", "activity", "--json", stdin=stdin).records
        return [part["lines"] for part in report["by"]["activity"]]

    assert "--logs FILE" in error_of("eval-threads", "right.links", *day, "--by", "users", status=3)
    assert lines(stdin=ta("disentangle", "day.log").out) == [2, 2, 0, 0, 0]
    (tmp_path / "day.log").rename("day.ascii.txt")
    assert lines("right.links") == [2, 2, 0, 0, 0]


def test_several_systems_are_compared_drawn_and_gated(day, tmp_path):
    args = ["right.links", "wrong.links", *day, "--by", "distance", "--plot", "tc.svg", "--fail-under", "tc=90"]
    rows = [line.split() for line in ta("eval-threads", *args, status=1).lines]
    assert ["3-5", "1", "100.00", "50.00"] in rows and ["50+", "0", "-", "-"] in rows
    assert all(f"<!-- {name} -->" in (tmp_path / "tc.svg").read_text() for name in ("right", "wrong"))


def test_a_folder_of_logs_is_one_system(day, tmp_path):
    (tmp_path / "night.annotation.txt").write_text(GOLD)
    files = [tmp_path / system / f"{log}.links" for system in ("old", "new") for log in ("day", "night")]
    for file in files:
        file.parent.mkdir(exist_ok=True)
        file.write_text((RIGHT if file.parent.name == "new" else WRONG).replace("day", file.stem))
    args = [*(file.relative_to(tmp_path) for file in files), *day, "night.annotation.txt", "--by", "distance", "--json"]
    systems = ta("eval-threads", *args).records[0]["systems"]
    assert {name: (own["lines"], own["exact_f1"]) for name, own in systems.items()} == {
        "old": (10, 0),
        "new": (10, 100),
    }


def test_a_breakdown_of_bad_input(day, tmp_path):
    assert "add --by" in error_of("eval-threads", *day, "--plot", "tc.png", status=2)
    (tmp_path / "clusters").write_text("day:1 4 5\nday:2\nday:3\n")
    assert "gold links" in error_of("eval-threads", "right.links", "--gold", "clusters", "--by", "distance", status=3)


def test_a_plot_is_saved_whole_or_not_at_all(tmp_path, monkeypatch):
    target = tmp_path / "plot.png"
    target.write_text("old")
    with pytest.raises(ZeroDivisionError), open_figure(target, 1, 1):
        raise ZeroDivisionError
    assert target.read_text() == "old"
    with open_figure(target, 1, 1):
        pass
    assert target.read_bytes().startswith(b"\x89PNG") and list(tmp_path.iterdir()) == [target]
    (tmp_path / "folder.png").mkdir()
    with pytest.raises(UsageError, match="a folder"):
        check_plot_file(tmp_path / "folder.png")
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    with pytest.raises(MissingError, match=r"\[plot\]"):
        check_plot_file(target)
