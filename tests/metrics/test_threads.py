import csv
import os
import subprocess

import pytest
from helpers import ROOT, TA, beside_corpora, corpus, error_of, ta
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from sklearn import metrics

from textaccess.chat.annotations import pair_logs, read_threadings, score_threads
from textaccess.chat.message import Message
from textaccess.metrics.links import connected_lines, window_view
from textaccess.metrics.partitions import Overlaps
from textaccess.metrics.threads import thread_correctness

EXPECTED = list(csv.DictReader((ROOT / "tests/expected/threads.tsv").read_text().splitlines(), delimiter="\t"))
LINKS = "0 2 -\n3 3 -\n2 4 -\n3 5 -\n"


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "day.annotation.txt").write_text(LINKS)
    return ["--gold", tmp_path / "day.annotation.txt"]


def scores(*args, stdin):
    return ta("eval-threads", "--json", *args, stdin=stdin).records[0]


def prediction(name, gold_files):
    if name.endswith(".txt"):
        return beside_corpora(f"../expected/{name}").read_text()
    links = []
    for log, threading in read_threadings(gold_files).items():
        parents = (
            window_view(threading.parents) if "window" in name else {line: {line - 1} for line in threading.parents}
        )
        links += [f"{log}:{min(own)} {line} -\n" for line, own in parents.items()]
    return "".join(links)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{row['prediction']}-{row['gold_view']}")
def test_the_reference_scores(row):
    files = sorted((corpus("ubuntu-irc") / "test").glob("*.annotation.txt"))
    report = scores("--gold", *files, "--gold-view", row["gold_view"], stdin=prediction(row["prediction"], files))
    wanted = {name: float(value) for name, value in row.items() if name not in ("prediction", "gold_view")}
    assert {name: report[name] for name in wanted} == pytest.approx(wanted, abs=0.0051)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 7)), min_size=10, max_size=60))
def test_partition_scores_match_scikit_learn(labels):
    gold, predicted = zip(*labels, strict=True)
    overlaps = Overlaps(gold, predicted)
    assert overlaps.adjusted_rand() == pytest.approx(metrics.adjusted_rand_score(gold, predicted))
    assert overlaps.mutual_information() == pytest.approx(
        (
            metrics.normalized_mutual_info_score(gold, predicted),
            metrics.adjusted_mutual_info_score(gold, predicted, average_method="max"),
        ),
        abs=1e-9,
    )
    table = metrics.cluster.contingency_matrix(gold, predicted)
    assert overlaps.one_to_one() == table[linear_sum_assignment(table, maximize=True)].sum()


@given(st.dictionaries(st.integers(0, 30), st.sets(st.integers(0, 30), min_size=1, max_size=3)))
def test_lines_get_the_first_line_they_are_connected_to(parents):
    groups = []
    for line, own in parents.items():
        joined = own | {line}
        groups = [group for group in groups if not group & joined] + [
            joined.union(*(group for group in groups if group & joined))
        ]
    assert connected_lines(parents) == {line: min(next(group for group in groups if line in group)) for line in parents}


def test_thread_correctness_looks_back_one_window():
    gold, predicted = {0: 1, 1: 1, 2: 2, 3: 1, 52: 1}, {0: 1, 1: 2, 2: 2, 3: 1, 52: 1}
    assert thread_correctness(predicted, gold) == pytest.approx({0: 1, 1: 2 / 3, 2: 2 / 3, 3: 4 / 5, 52: 1})


def test_predictions_for_context_lines_are_ignored(gold):
    report = scores(*gold, stdin="0 1 -\n0 0 -\n" + LINKS)
    assert (report["link_p"], report["exact_f1"], report["tc"], report["lines"]) == (100, 100, 100, 4)


def test_clusters_on_either_side(gold, tmp_path):
    report = scores(*gold, stdin="day:0 2 4\nday:3 5\n")
    assert (report["link_f1"], report["exact_f1"]) == (None, 100)
    (tmp_path / "all.txt").write_text("day:2 4\nday:3 5\n")
    assert scores("--gold", tmp_path / "all.txt", stdin=LINKS)["vi"] == 100
    assert "only clusters" in error_of(
        "eval-threads", "--gold", tmp_path / "all.txt", "--gold-view", "window", stdin=LINKS, status=3
    )


def test_the_gold_may_be_a_single_path(gold):
    parents = {2: 0, 3: None, 4: 2, 5: 3}
    predicted = [Message(text="", index=line, reply_to=parent, thread=0) for line, parent in parents.items()]
    assert score_threads(predicted, gold[1]).link_f1 == 100


def test_logs_pair_by_name_or_else_by_a_file_name_that_is_unique():
    predicted = {"a/mon": 1, "b/mon": 2, "logs/tue.log": 3, "wed": 4}
    gold = dict.fromkeys(["a/mon", "c/mon", "tue", "a/wed", "b/wed", "thu"])
    assert pair_logs(predicted, gold) == {"a/mon": 1, "tue": 3}


def test_a_terminal_is_told_that_a_file_after_the_gold_is_gold_too(gold):
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{LINKS}\x04".encode())
    done = subprocess.run([TA, "eval-threads", *gold], stdin=terminal, capture_output=True, text=True, check=True)
    os.close(keyboard)
    os.close(terminal)
    assert "name it before --gold" in done.stderr


def test_gates(gold):
    wrong = LINKS.replace("3 5", "4 5")
    ta("eval-threads", *gold, "--fail-under", "link_f1=75", stdin=wrong)
    failed = ta(
        "eval-threads",
        *gold,
        "--fail-under",
        "link_f1=75",
        "--fail-under",
        "exact_f1=1",
        stdin=wrong,
        status=1,
    )
    assert failed.err == "ta: exact_f1 is 0.00, under the required 1\n"
    assert "METRIC=N" in error_of("eval-threads", *gold, "--fail-under", "40", status=2)


def test_the_paired_test(tmp_path):
    files = sorted((corpus("ubuntu-irc") / "dev").glob("*.annotation.txt"))
    (tmp_path / "above").write_text(prediction("above", files))
    args = ["--gold", *files, "--baseline", tmp_path / "above"]
    better = scores(*args, stdin=prediction("window", files))["paired_test"]["exact_f1"]
    assert better["low"] > 50 and better["p_value"] < 0.01
    assert scores(*args, stdin=prediction("above", files))["paired_test"]["vi"]["p_value"] == 1


@pytest.mark.parametrize(
    ("stdin", "message"),
    [
        ("0 2 -\n3 3 -\n", "log day has no prediction for 2 of its gold lines: 4, 5"),
        ("other:0 2 -\n", "no prediction for the gold logs day; the predicted logs are other"),
        ("", "standard input is empty"),
        ("hello\n", "line 1: expected a record, a link"),
        ("2 4\n4 5\n", "line 4 of log stdin is in two clusters"),
        ('{"ta":1,"index":2,"text":"x"}\n', "run `ta disentangle` first"),
    ],
)
def test_bad_input(gold, stdin, message):
    assert message in error_of("eval-threads", *gold, stdin=stdin, status=3)
