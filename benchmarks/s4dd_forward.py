"""The baseline of `disentangle_speed.py`: the `s4dd` config's forward pass, as `ta disentangle` would run it.

`build FOLDER` converts bert-base-uncased under an untrained head, which costs what a trained one does.
`time FOLDER LOG` prints messages a second and peak megabytes. Two processes keep torch out of the second figure.
"""

import resource
import sys
import time
from itertools import islice
from pathlib import Path

from textaccess import read_chat
from textaccess.chat.linker.cross import CrossScorer
from textaccess.chat.linker.pair_texts import TextBlocks
from textaccess.chat.linker.stored import Stored
from textaccess.chat.linker.tracker import Tracker
from textaccess.chat.linker.vocabulary import VOCABULARY_FILE, Vocabulary
from textaccess.imports import import_without
from textaccess.models.lookup import EMBEDDED
from textaccess.models.manifest import Manifest, read_manifest

# One window from each of this many blocks of the log.
WINDOWS = 8


def build(folder: Path) -> None:
    from textaccess.train.disentangler.configs import CONFIGS
    from textaccess.train.disentangler.cross_network import CrossLinker
    from textaccess.train.disentangler.settings import Settings

    folder.mkdir()
    linker = CrossLinker(Settings(**CONFIGS["s4dd"]))
    linker.save(folder)
    Vocabulary.load(EMBEDDED / "disentangler").save(folder / VOCABULARY_FILE)
    Manifest("disentangler", None, [], "", "", linker.settings).write(folder)


def time_forward(folder: Path, log: Path) -> None:
    import_without("ctranslate2", "torch", "transformers")
    manifest = read_manifest(folder)
    scorer = CrossScorer(Stored(folder, manifest.settings, {name: name for name in manifest.files}), None, "cpu")
    tracker = Tracker(Vocabulary.load(folder))
    blocks = TextBlocks().inputs((row, message) for message in read_chat(log) if (row := tracker.describe(message)))
    windows = [
        block | {name: block[name][-1:] for name in ("candidates", "speakers")} for block in islice(blocks, WINDOWS)
    ]
    start = time.perf_counter()
    for window in windows:
        scorer.network(window)
    rate = len(windows) / (time.perf_counter() - start)
    print(rate, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


if __name__ == "__main__":
    if sys.argv[1] == "build":
        build(Path(sys.argv[2]))
    else:
        time_forward(Path(sys.argv[2]), Path(sys.argv[3]))
