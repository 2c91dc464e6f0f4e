"""Finds the caller's turns in the audio alone."""

from collections import deque
from collections.abc import Callable, Iterator
from enum import Enum, auto

import numpy as np

from voxarena.audio.silero import RATE, WINDOW, WINDOW_MS
from voxarena.audio.sound import Samples, Sound, from_pcm
from voxarena.core.limits import MAX_CLIP_S

_STARTS_SPEECH = 0.5
_CONTINUES_SPEECH = 0.3
_LEAD_IN_MS = 320
_FALSE_START_MS = 128
# Silero stays sure of speech for a few windows after it has ended; the level does not.
_SOUNDING_SHARE_OF_PEAK = 0.01


class Cue(Enum):
    STARTED = auto()
    PAUSED = auto()
    """The turn may be over, so recognition can start while the silence is waited out."""
    RESUMED = auto()
    ENDED = auto()


class TurnDetector:
    def __init__(
        self,
        speech_probability: Callable[[Samples], float],
        start_ms: float,
        pause_ms: float,
        end_ms: float,
    ) -> None:
        self._speech_probability = speech_probability
        self._start_ms = start_ms
        self._pause_ms = pause_ms
        self.end_ms = end_ms
        """The silence that ends the turn. It may be changed in the course of one."""
        self._unheard: Samples = np.zeros(0, np.float32)
        self._windows: deque[Samples] = deque()
        self._speech_ms = self.silence_ms = self._peak = 0.0
        self._paused = False
        self.in_turn = False

    @property
    def sound(self) -> Sound:
        """The turn so far."""
        return Sound(np.concatenate(self._windows), RATE)

    def hear(self, pcm: bytes) -> Iterator[Cue]:
        self._unheard = np.append(self._unheard, from_pcm(pcm))
        while len(self._unheard) >= WINDOW:
            window, self._unheard = self._unheard[:WINDOW], self._unheard[WINDOW:]
            self._take(window)
            yield from self._follow_turn() if self.in_turn else self._await_turn()

    def _take(self, window: Samples) -> None:
        self._windows.append(window)
        level = float(np.abs(window).max())
        needed = _CONTINUES_SPEECH if self._speech_ms else _STARTS_SPEECH
        sounding = level > self._peak * _SOUNDING_SHARE_OF_PEAK
        if self._speech_probability(window) >= needed and sounding:
            self._speech_ms += WINDOW_MS
            self._peak = max(self._peak, level)
            self.silence_ms = 0
        else:
            self.silence_ms += WINDOW_MS

    def _await_turn(self) -> Iterator[Cue]:
        if self._speech_ms >= self._start_ms:
            self.in_turn = True
            yield Cue.STARTED
        elif self.silence_ms >= _FALSE_START_MS:
            self._speech_ms = self._peak = 0
            while len(self._windows) * WINDOW_MS > _LEAD_IN_MS:
                self._windows.popleft()

    def _follow_turn(self) -> Iterator[Cue]:
        if self._paused and not self.silence_ms:
            self._paused = False
            yield Cue.RESUMED
        endless = len(self._windows) * WINDOW_MS > (MAX_CLIP_S + 15) * 1000
        over = endless or self.silence_ms >= self.end_ms
        if not self._paused and (over or self.silence_ms >= self._pause_ms):
            self._paused = True
            yield Cue.PAUSED
        if over:
            self.in_turn = self._paused = False
            yield Cue.ENDED
            self._windows.clear()
            self._speech_ms = self._peak = 0
