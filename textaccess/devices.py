"""Choose where a model runs, and in which number format."""

from textaccess.errors import MissingError, UsageError

DEVICES = ("auto", "cpu", "cuda")


def count_gpus() -> int:
    import ctranslate2

    return ctranslate2.get_cuda_device_count()


def choose_device(asked: str, gpus: int, wanted: int = 1) -> str:
    """`gpus` is how many there are, and `wanted` how many to use."""
    if asked not in DEVICES:
        raise UsageError(f"there is no device {asked!r}; choose from {', '.join(DEVICES)}")
    if wanted < 1 or (wanted > 1 and asked == "cpu"):
        raise UsageError(f"cannot use {wanted} GPUs with the device {asked}")
    if (asked == "cuda" or wanted > 1) and not gpus:
        raise MissingError("no CUDA device was found; use --device cpu")
    if wanted > max(gpus, 1):
        raise MissingError(f"{wanted} GPUs were asked for, but CUDA finds {gpus}; lower --gpus")
    return "cuda" if asked != "cpu" and gpus else "cpu"


def choose_compute_type(device: str, supported: set[str]) -> str:
    """Never float16, in which T5 overflows."""
    preferred = "int8_float32" if device == "cpu" else "bfloat16"
    return preferred if preferred in supported else "float32"
