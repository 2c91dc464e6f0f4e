class SampleAligner:
    """A chunk may end in the middle of a sample, and the rest would then play as loud noise."""

    def __init__(self) -> None:
        self._stream: str | None = None
        self._spare = b""

    def whole_samples(self, stream: str, chunk: bytes) -> bytes:
        data = self._spare + chunk if stream == self._stream else chunk
        whole = len(data) - len(data) % 2
        self._stream, self._spare = stream, data[whole:]
        return data[:whole]
