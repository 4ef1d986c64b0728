"""Run a converted network with ONNX Runtime."""

from pathlib import Path

from textaccess.chat.linker.features import ROW_INPUTS, Floats, Inputs
from textaccess.chat.linker.workers import Network
from textaccess.cores import available_cores
from textaccess.errors import UsageError
from textaccess.models.manifest import damaged

NETWORK_FILES = ("first.onnx", "second.onnx")
# The networks are too small to gain from more.
MAX_DEFAULT_THREADS = 2


def load_network(file: Path, threads: int | None) -> Network:
    import onnxruntime

    if threads is not None and threads < 1:
        raise UsageError(f"threads must be at least 1, not {threads}")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or min(available_cores(), MAX_DEFAULT_THREADS)
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower base
        raise damaged(file.parent, f"{file.name} cannot be loaded") from error

    names = [each.name for each in session.get_inputs()]

    def score(inputs: Inputs) -> Floats:
        # A single row takes another kernel, whose sums round differently. Two rows give what a block would.
        is_single = len(inputs["speakers"]) == 1
        fed = {
            name: inputs[name].repeat(2, axis=0) if is_single and name not in ROW_INPUTS else inputs[name]
            for name in names
        }
        scores = session.run(None, fed)[0]
        return scores[:1] if is_single else scores

    return score
