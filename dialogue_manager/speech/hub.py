"""Downloads ONNX models once, and runs them on one thread."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dialogue_manager.errors import DialogueError


class ModelError(DialogueError):
    """A speech model is missing or cannot be used."""


def fetch(repository: str, revision: str, files: Sequence[str]) -> Path:
    """Return the cached folder of one commit. Only a missing file is asked of the network."""
    from huggingface_hub import hf_hub_download

    try:
        paths = [hf_hub_download(repository, file, revision=revision) for file in files]
    except Exception as error:  # noqa: BLE001 (each version of the client has its own kinds)
        raise ModelError(
            f"the model {repository} is not on this computer, and downloading it from Hugging Face "
            f"failed ({type(error).__name__}); go online once, or type instead of speaking"
        ) from None
    return Path(paths[0].removesuffix(files[0]))


def open_session(path: Path) -> Any:  # noqa: ANN401
    """Load a model so that it uses one core, and gives memory back after a long input."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    # Without this, Moonshine's 54 MB output matrix is unpacked anew for every token.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except Exception:  # noqa: BLE001 (its errors have no common base)
        raise ModelError(f"{path} is damaged or no ONNX model; delete it and try again") from None
