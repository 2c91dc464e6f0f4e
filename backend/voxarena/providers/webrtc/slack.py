import numpy as np

SLACK_MS = 5

_FAINT_SHARE_OF_PEAK = 0.02
_ALWAYS_FAINT = 16


class Slack:
    """Skips quiet audio while a backlog lasts, as a browser does.

    On a track that never pauses, one late packet would otherwise delay every later reply.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._peak = 0

    def trim(self, pcm: bytes, backlog_ms: float) -> bytes:
        peak = int(np.abs(np.frombuffer(pcm, "<i2").astype(np.int32)).max(initial=0))
        self._peak = max(self._peak, peak)
        if peak > max(_ALWAYS_FAINT, self._peak * _FAINT_SHARE_OF_PEAK):
            return pcm
        return pcm[max(0, int((backlog_ms - SLACK_MS) * self._rate / 1000)) * 2 :]
