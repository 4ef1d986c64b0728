"""Open a stored thread model, of whichever family."""

from textaccess.chat.linker.light import LightScorer
from textaccess.chat.linker.previous import PreviousScorer
from textaccess.chat.linker.stored import Scorer, Stored
from textaccess.devices import choose_device, count_gpus
from textaccess.errors import MissingError, UsageError
from textaccess.models.manifest import damaged


def load_scorer(stored: Stored, threads: int | None, device: str) -> Scorer:
    if threads is not None and threads < 1:
        raise UsageError(f"threads must be at least 1, not {threads}")
    # Only a cross-encoder uses a GPU, so `auto` does not look for one yet.
    choose_device(device, count_gpus() if device == "cuda" else 0)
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
