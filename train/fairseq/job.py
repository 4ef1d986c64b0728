"""Train with fairseq, then convert each epoch's checkpoint. The arguments are those of `fairseq-train`.

This is a script for fairseq's environment: Python 3.10, with no textaccess. It runs in the work folder.
"""

import os
import shutil
import threading
from pathlib import Path
from typing import Any


def end_with_parent() -> None:
    """A job that outlived a killed `ta` would write over the checkpoints of the run that carries on."""
    os.read(0, 1)
    os._exit(1)


def convert(checkpoint: Path, folder: Path) -> None:
    from ctranslate2.converters import FairseqConverter

    class Converter(FairseqConverter):
        def _load(self) -> Any:
            spec = super()._load()
            spec.config.add_source_eos = False  # the codec ends each source itself
            return spec

    partial = folder.with_suffix(".partial")
    converter = Converter(str(checkpoint), "data", unsafe_deserialization=True)
    converter.convert(str(partial), quantization="int8_float32", force=True)
    shutil.copy("data/spiece.model", partial)
    partial.rename(folder)


def main() -> None:
    threading.Thread(target=end_with_parent, daemon=True).start()
    from fairseq_cli.train import cli_main

    cli_main()
    for checkpoint in Path("checkpoints").glob("checkpoint*.pt"):
        folder = Path(checkpoint.stem.replace("checkpoint", "epoch-"))
        if not folder.exists():
            convert(checkpoint, folder)


if __name__ == "__main__":
    main()
