"""Open a stored thread model, of whichever family."""

from textaccess.chat.linker.light import LightScorer
from textaccess.chat.linker.previous import PreviousScorer
from textaccess.chat.linker.stored import Scorer, Stored
from textaccess.errors import MissingError, UsageError
from textaccess.models.manifest import damaged

DEVICES = ("auto", "cpu", "cuda")


def load_scorer(stored: Stored, threads: int | None, device: str) -> Scorer:
    if threads is not None and threads < 1:
        raise UsageError(f"threads must be at least 1, not {threads}")
    if device not in DEVICES:
        raise UsageError(f"there is no device {device!r}; choose from {', '.join(DEVICES)}")
    if device == "cuda":
        from textaccess.chat.linker.cross import has_gpu

        if not has_gpu():
            raise MissingError("no CUDA device was found; use --device cpu")
    match stored.family:
        case "light":
            return LightScorer(stored, threads)
        case "previous":
            return PreviousScorer()
        case "cross":
            from textaccess.chat.linker.cross import CrossScorer

            return CrossScorer(stored, threads, device)
        case "ensemble":
            return _load_ensemble(stored, threads, device)
    raise MissingError(f"the model in {stored.folder} is of the unknown family {stored.family!r}; upgrade textaccess")


def _load_ensemble(stored: Stored, threads: int | None, device: str) -> Scorer:
    from textaccess.chat.linker.ensemble import EnsembleScorer, Routing

    try:
        members = [
            Stored(stored.folder, each["settings"], {name: stored.names[kept] for name, kept in each["files"].items()})
            for each in stored.setting("members")
        ]
        routing = Routing(**stored.setting("routing"))
        routing.check(len(members))
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise damaged(stored.folder, "its members or routes cannot be read") from error
    return EnsembleScorer([(load_scorer(each, threads, device), each.decoding) for each in members], routing)
