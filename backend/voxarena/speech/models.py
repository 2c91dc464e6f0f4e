"""Model files from the Hugging Face hub, and the runtime settings that they share."""

import os
import sys
from pathlib import Path

import httpx2
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache

from voxarena.core.errors import UsageError

THREADS = min(4, os.cpu_count() or 1)


def fetch(repository: str, filename: str) -> Path:
    """Download a file the first time. After that, the network is left alone."""
    try:
        if isinstance(cached := try_to_load_from_cache(repository, filename), str):
            return Path(cached)
        print(f"Downloading {Path(filename).name} from {repository}", file=sys.stderr)
        return Path(hf_hub_download(repository, filename))
    except (OSError, ValueError, httpx2.HTTPError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise UsageError(
            f"Could not download {filename} from {repository} on Hugging Face. Check the name, "
            f"the connection and the disk, then run the command again. ({cause})"
        ) from error


def onnx_session(model: Path, threads: int = THREADS) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    # An idle pool that spins takes a core from the loop that times the call.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # The arena would keep the memory of the longest input for good.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
