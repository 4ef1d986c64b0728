"""The thesis's Figure 1.2: a disentangler's scores as direct mentions are taken away."""

import argparse
import tempfile
from pathlib import Path

from measuring import ta, ta_json

from textaccess.corpora.catalog import find_corpus
from textaccess.errors import TextAccessError
from textaccess.plots.figure import check_plot_file, open_figure

KEPT_PERCENT = (100, 75, 50, 25, 0)
METRICS = {"vi": "VI", "one_to_one": "1-1", "link_f1": "Link F1", "ari": "ARI", "exact_f1": "Exact F1"}


def scores_with(kept: int, folder: Path, model: str | None) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        for log in folder.glob("*.ascii.txt"):
            Path(scratch, log.name).write_text(ta("strip-mentions", "--rate", 1 - kept / 100, log), "utf-8")
        links = ta("disentangle", "--to", "links", *(["--model", model] if model else []), *Path(scratch).iterdir())
    return ta_json("eval-threads", "--gold-view", "window", "--gold", *folder.glob("*.annotation.txt"), stdin=links)


def draw(path: str, rows: list[dict[str, float]]) -> None:
    with open_figure(path, 7, 4.2) as figure:
        axes = figure.subplots()
        for name, title in METRICS.items():
            axes.plot(KEPT_PERCENT, [row[name] for row in rows], marker="o", label=title)
        axes.set(xlabel="% of direct mentions kept", ylabel="Score", ylim=(0, 100), xticks=KEPT_PERCENT)
        axes.invert_xaxis()
        axes.grid(axis="y", alpha=0.3)
        figure.legend(loc="outside upper center", ncols=len(METRICS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model")
    parser.add_argument("--plot", metavar="FILE")
    given = parser.parse_args()
    try:
        if given.plot:
            check_plot_file(given.plot)
        folder = find_corpus("ubuntu-irc").fetch() / given.split
    except TextAccessError as error:
        parser.exit(error.exit_status, f"{error}\n")
    print("% kept", *METRICS.values(), sep="\t")
    rows = []
    for kept in KEPT_PERCENT:
        rows.append(scores_with(kept, folder, given.model))
        print(kept, *(f"{rows[-1][name]:.2f}" for name in METRICS), sep="\t", flush=True)
    if given.plot:
        draw(given.plot, rows)


if __name__ == "__main__":
    main()
