"""What each option of the paraphraser's recipe does to held-out SARI, when the embedded model is trained further.

Give a folder for the runs, and the number of steps. Needs `[train]`.
"""

import json
import shutil
import sys
from pathlib import Path

from measuring import Report, ta

from textaccess.models.lookup import load_model

OPTIONS = {
    "plain": (),
    "no-copy-control": ("--no-copy-control",),
    "augment": ("--augment",),
    "copy-task": ("--copy-task", 1),
}
# The same corpora and seed as the embedded model had, so that the same sentences are held out.
SHARED = ("--init", "simplifier", "--learning-rate", 1e-4, "--checkpoints", 1)


def main(folder: Path, steps: int) -> None:
    with Report() as report:
        for corpus, sari in load_model(None, "simplifier").manifest.tuning_scores.items():
            report.figure(f"the embedded model, from its manifest: held-out {corpus}, SARI", sari)
        for name, flags in OPTIONS.items():
            work, cleaned = folder / f"{name}.work", folder / "plain.work" / "dataset.json"
            if cleaned.exists() and not work.exists():
                work.mkdir()
                shutil.copy(cleaned, work)
            ta(
                "train",
                "simplifier",
                *SHARED,
                "--steps",
                steps,
                "--distil-sentences",
                0,
                *flags,
                "--out",
                folder / name,
            )
            for corpus, sari in json.loads((folder / name / "manifest.json").read_text())["tuning_scores"].items():
                report.figure(f"{name}: held-out {corpus}, SARI", sari)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
