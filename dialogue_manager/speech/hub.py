"""Downloads ONNX models once, and runs them on one thread."""

from collections.abc import Sequence
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Any

from dialogue_manager.errors import DialogueError

GRAPH, OUTPUT, NAME = 7, 12, 1  # field numbers of the ONNX format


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


def open_session(path: Path, inner: str | None = None) -> Any:  # noqa: ANN401
    """Load a model so that it uses one core, and gives memory back after a long input.

    `inner` names a value inside the network that becomes one more output.
    """
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    # Without this, Moonshine's 54 MB output matrix is unpacked anew for every token.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    options.log_severity_level = 4
    try:
        with TemporaryDirectory() as folder:
            source = _with_output(path, inner, Path(folder)) if inner else path
            return onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
    except OSError as error:
        raise ModelError(f"cannot make a temporary copy of {path}: {error.strerror}") from None
    except Exception:  # noqa: BLE001 (its errors have no common base)
        raise ModelError(f"{path} is damaged or no ONNX model; delete it and try again") from None


def _with_output(path: Path, name: str, folder: Path) -> Path:
    """Copy a model, and append `graph { output { name } }`, which Protocol Buffers merges in."""
    message = name.encode()
    for field in NAME, OUTPUT, GRAPH:
        message = bytes([field << 3 | 2, len(message)]) + message
    with copyfile(path, copy := folder / path.name).open("ab") as file:
        file.write(message)
    return copy
