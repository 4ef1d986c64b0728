"""Open a figure, and save it whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from textaccess.errors import UsageError, require_extra
from textaccess.io.atomic import atomic_path
from textaccess.io.sources import PathLike

# For each ending, the metadata that leaves the date out, so that the same data gives the same file.
_FORMATS: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
# Okabe and Ito's colours, with grey for their yellow, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
_STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "legend.frameon": False,
    "savefig.dpi": 150,
    "svg.hashsalt": "textaccess",
    # Labels hold users' words and file names, in which `$` is only a dollar.
    "text.parse_math": False,
}


def check_plot_file(path: PathLike) -> None:
    """Call before long work. Raises UsageError for a name that cannot be a plot's, or MissingError."""
    if _format_of(path) not in _FORMATS:
        raise UsageError(f"cannot draw {path}; give a file that ends in one of .{', .'.join(_FORMATS)}")
    if Path(path).is_dir():
        raise UsageError(f"cannot draw {path}, which is a folder; give a file's name")
    require_extra("plot", "matplotlib")


@contextmanager
def open_figure(path: PathLike, width: float, height: float) -> Iterator[Any]:
    """Yield a matplotlib Figure of this size in inches, and save it if the block succeeds. No display is needed."""
    check_plot_file(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler

    with rc_context({**_STYLE, "axes.prop_cycle": cycler(color=COLOURS)}):
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        with atomic_path(Path(path)) as scratch:
            figure.savefig(scratch, format=_format_of(path), metadata=_FORMATS[_format_of(path)])


def _format_of(path: PathLike) -> str:
    return Path(path).suffix[1:].lower()
