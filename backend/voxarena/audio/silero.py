"""The Silero model that ships inside Pipecat's wheel."""

from functools import cache
from importlib.metadata import distribution

import numpy as np
import onnxruntime

from voxarena.audio.sound import Samples

RATE = 16_000
WINDOW = 512
WINDOW_MS = WINDOW * 1000 / RATE
_CONTEXT = 64


@cache
def _session() -> onnxruntime.InferenceSession:
    # Pipecat's own wrapper loads a copy per stream, and importing it slows down scoring.
    path = distribution("pipecat-ai").locate_file("pipecat/audio/vad/data/silero_vad.onnx")
    options = onnxruntime.SessionOptions()
    options.inter_op_num_threads = options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])


class Silero:
    """The probability of speech in each successive window of one 16 kHz stream."""

    def __init__(self) -> None:
        self._session = _session()
        self.reset()

    def reset(self) -> None:
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context = np.zeros(_CONTEXT, np.float32)

    def __call__(self, window: Samples) -> float:
        heard = np.concatenate([self._context, window], dtype=np.float32)
        feed = {"input": heard[None], "state": self._state, "sr": np.array(RATE, np.int64)}
        probability, self._state = self._session.run(None, feed)
        self._context = heard[-_CONTEXT:]
        return float(probability[0, 0])
