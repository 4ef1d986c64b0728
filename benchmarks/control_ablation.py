"""The control and masking ablation with short flan-t5-small fine-tunes. The argument is a folder; a run resumes."""

import sys
from pathlib import Path

from measuring import ta_json

from textaccess.corpora.testsets import load_test_set
from textaccess.train.grid.cells import CELLS

SETS = ("asset_valid", "turkcorpus_valid")
SCORED_SENTENCES = 300
SIZE = ["--steps", 64, "--batch-size", 16, "--checkpoints", 1, "--valid-sentences", SCORED_SENTENCES]


def write_pairs(file: Path) -> None:
    """One reference from each corpus, for each valid sentence that is not scored."""
    with file.open("w", encoding="utf-8") as stream:
        for each in map(load_test_set, SETS):
            for index in range(SCORED_SENTENCES, len(each.sources)):
                references = each.references[index]
                stream.write(f"{each.sources[index]}\t{references[index % len(references)]}\n")


def describe(scores: dict[str, float]) -> str:
    gain = "{gain:+.1f} ({gain_low:+.1f} to {gain_high:+.1f})".format(**scores) if "gain" in scores else ""
    return f"{scores['bleu']:.1f} | {scores['sari']:.1f} | {gain}"


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_pairs(folder / "pairs.tsv")
    table = ta_json("train", "grid", "t5", folder / "pairs.tsv", *SIZE, "--no-test", "--out", folder / "grid")
    print("| Model | ASSET BLEU | SARI | Gain | Turk BLEU | SARI | Gain | Entities kept | Unchanged |")
    for name, row in table.items():
        scores, asset = " | ".join(describe(row[own]) for own in SETS), row[SETS[0]]
        print(f"| {CELLS[name].label} | {scores} | {asset['entities_kept']:.1f}% | {asset['unchanged']:.0f}% |")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "ablation").resolve())
