"""A variant as the thesis's Transformer: export the pairs, and have fairseq train and convert."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from textaccess.cores import available_cores
from textaccess.errors import UsageError
from textaccess.io.atomic import atomic_path
from textaccess.io.download import sha256_of

from ..progress import log
from ..runs import WorkFolder
from ..simplifier.dataset import Example
from ..variants.variant import Variant
from .embeddings import EMBEDDINGS_FILE, check_embeddings, write_embeddings
from .environment import find_python, run_job
from .export import SIDES, export
from .settings import CORPUS, Settings


class FairseqTrainer:
    base_model: str | None = None
    takes_embeddings = True

    def __init__(self, settings: Settings, device: str, threads: int | None, needs_embeddings: bool = True) -> None:
        if settings.dim % settings.heads:
            raise UsageError(f"--heads {settings.heads} does not divide --dim {settings.dim}, as fairseq requires")
        if settings.embeddings is not None and (needs_embeddings or settings.embeddings != CORPUS):
            check_embeddings(settings.embeddings, settings.dim)
        self._python = find_python(device)
        self._settings, self._device, self._threads = settings, device, threads or available_cores()
        self.identity = {"network": "fairseq", **asdict(settings)}
        if settings.embeddings not in (None, CORPUS):
            self.identity["embeddings"] = sha256_of(Path(settings.embeddings))

    def train(self, variant: Variant, examples: Sequence[Example], work: WorkFolder) -> list[Path]:
        settings, data = self._settings, work.path / "data"
        if not data.exists():
            with atomic_path(data) as partial:
                codec = export(variant, examples, partial, settings.vocabulary, settings.seed)
                if variant.pretrained:
                    write_embeddings(settings.embeddings or CORPUS, codec, partial, settings.dim, settings.seed)
        epochs = range(1, settings.epochs + 1)
        folders = [work.path / f"epoch-{epoch}" for epoch in epochs]
        if not all(folder.exists() for folder in folders):
            arguments = fairseq_arguments(settings, variant) + ["--cpu"] * (self._device == "cpu")
            if done := [epoch for epoch in epochs if (work.path / _checkpoint(epoch)).exists()]:
                log.info("resuming after epoch %d of %d", done[-1], settings.epochs)
                arguments += ["--restore-file", _checkpoint(done[-1])]
            run_job(self._python, arguments, work.path, self._threads)
        return folders


def fairseq_arguments(settings: Settings, variant: Variant) -> list[str]:
    """Paths start at the work folder, so that it can be moved."""
    shape = {
        "layers": settings.layers,
        "embed-dim": settings.dim,
        "attention-heads": settings.heads,
        "ffn-embed-dim": settings.ffn_dim,
    }
    values = {
        "source-lang": SIDES[0],
        "target-lang": SIDES[1],
        "dataset-impl": "raw",
        "arch": "transformer",
        **{f"{half}-{name}": value for half in ("encoder", "decoder") for name, value in shape.items()},
        "dropout": settings.dropout,
        "criterion": "label_smoothed_cross_entropy",
        "label-smoothing": settings.label_smoothing,
        "optimizer": "adam",
        "adam-betas": "(0.9,0.999)",
        "adam-eps": 1e-8,
        "lr": settings.learning_rate,
        "lr-scheduler": "fixed",
        "warmup-updates": settings.warm_up,
        "max-tokens": settings.batch_pieces,
        "max-epoch": settings.epochs,
        "seed": settings.seed,
        "distributed-world-size": 1,  # each further GPU would enlarge the batch
        "num-workers": 0,
        "log-format": "json",
        "log-interval": 500,
    }
    if variant.pretrained:
        values["encoder-embed-path"] = f"data/{EMBEDDINGS_FILE}"
    # fairseq makes its "last" checkpoint by a plain copy, which a kill can leave broken.
    switches = ["--share-all-embeddings", "--disable-validation", "--no-last-checkpoints"]
    return ["data", *switches, *(f"--{name}={value}" for name, value in values.items())]


def _checkpoint(epoch: int) -> str:
    return f"checkpoints/checkpoint{epoch}.pt"
