"""Writes a recording as it is made, so that a killed process leaves it readable."""

import queue
import threading
import wave
from collections.abc import Callable
from types import TracebackType
from typing import Self

import numpy as np

from voxarena.core.events import Event
from voxarena.core.workdir import RunFolder

_FRAMES_PER_WRITE = 25


class Recorder:
    """A sink that does its writing, and tells `on_event`, on a thread of its own."""

    def __init__(
        self,
        folder: RunFolder,
        rate: int,
        on_event: Callable[[Event], None],
        on_error: Callable[[OSError], None],
    ) -> None:
        self._folder = folder
        self._rate = rate
        self._on_event = on_event
        self._on_error = on_error
        self._frames: list[tuple[bytes, bytes]] = []
        self._queue: queue.SimpleQueue[Event | list[tuple[bytes, bytes]] | None]
        self._queue = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write_until_closed, name="recorder")

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._hand_over_frames()
        self._queue.put(None)
        self._thread.join()

    def event(self, event: Event) -> None:
        # Audio goes first, so that no event on disk speaks of audio that is not there.
        self._hand_over_frames()
        self._queue.put(event)

    def audio(self, caller: bytes, agent: bytes) -> None:
        self._frames.append((caller, agent))
        if len(self._frames) >= _FRAMES_PER_WRITE:
            self._hand_over_frames()

    def _hand_over_frames(self) -> None:
        if self._frames:
            self._queue.put(self._frames)
            self._frames = []

    def _write_until_closed(self) -> None:
        try:
            self._write()
        except OSError as error:
            self._on_error(error)

    def _write(self) -> None:
        with (
            self._folder.events.open("wb") as log,
            self._folder.audio.open("wb") as audio_file,
            wave.open(audio_file, "wb") as audio,
        ):
            audio.setparams((2, 2, self._rate, 0, "NONE", ""))
            while (item := self._queue.get()) is not None:
                if isinstance(item, list):
                    channels = [
                        np.frombuffer(b"".join(side), "<i2") for side in zip(*item, strict=True)
                    ]
                    # Unlike soundfile, `wave` corrects the header's length on every write.
                    audio.writeframes(np.column_stack(channels).tobytes())
                    audio_file.flush()
                else:
                    log.write(item.model_dump_json().encode() + b"\n")
                    log.flush()
                    self._on_event(item)
