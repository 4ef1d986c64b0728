"""The settings behind a score, in the form that sacrebleu prints."""

from textaccess import __version__


def signature(**settings: object) -> str:
    return "|".join(f"{name}:{value}" for name, value in {**settings, "version": __version__}.items())
