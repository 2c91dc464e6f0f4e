"""Two-channel recordings of synthetic speech, whose true edges are known."""

import av
import numpy as np
import soundfile
import soxr

from tests.support.sounds import RATE, ms_of, speech, talk


def says(at_ms, name):
    return at_ms, speech(name)


def talks(at_ms, for_ms):
    return at_ms, talk(for_ms)


def channel(duration_ms, *parts):
    samples = np.zeros(round(duration_ms * RATE / 1000), np.float32)
    for at_ms, sound in parts:
        start = round(at_ms * RATE / 1000)
        samples[start : start + len(sound)] += sound
    return samples


def another_voice(samples):
    """Lower and slower, so that no sound of it is a copy of the other side's."""
    return soxr.resample(samples, RATE, RATE * 1.13)


def caller_says(at_ms, name, gain=1):
    return at_ms, another_voice(speech(name)) * gain


QUESTION_MS = ms_of(caller_says(0, "question")[1])
_ASKED_MS = 3_000 + QUESTION_MS
_BARGE_IN_MS = _ASKED_MS + 700 + 5_000
_ANSWER_MS = _BARGE_IN_MS + QUESTION_MS + 900
TRUTH = {"ttfa_ms": [700, 900], "stop_ms": 400, "backchannel_ms": 1_500, "barge_in_ms": 5_000}


def support_call(backchannel_gain=1):
    """A greeting; a question; an "okay" over its answer, then a barge-in; an answer; a goodbye."""
    duration_ms = _ANSWER_MS + 4_500
    caller = channel(
        duration_ms,
        caller_says(3_000, "question"),
        caller_says(_ASKED_MS + 700 + 1_500, "word", backchannel_gain),
        caller_says(_BARGE_IN_MS, "question"),
        caller_says(_ANSWER_MS + 3_000, "word"),
    )
    agent = channel(
        duration_ms, talks(300, 2_000), talks(_ASKED_MS + 700, 5_400), talks(_ANSWER_MS, 2_500)
    )
    return np.column_stack([caller, agent]) * np.float32(0.7)


def with_bleed(frames, gain_db=-15, delay_ms=0, taps=(1,)):
    """Each channel leaks into the other."""
    taps = np.pad(np.array(taps, np.float32), (round(delay_ms * RATE / 1000), 0))
    size = len(frames) + len(taps)
    spectra = np.fft.rfft(frames[:, ::-1], size, axis=0) * np.fft.rfft(taps, size)[:, None]
    return frames + np.fft.irfft(spectra, size, axis=0)[: len(frames)] * 10 ** (gain_db / 20)


def save(path, frames, rate=RATE, subtype=None):
    frames = soxr.resample(frames, RATE, rate).astype(np.float32)
    codecs = {".m4a": "aac", ".mp3": "libmp3lame", ".ogg": "libopus"}
    if (codec := codecs.get(path.suffix.lower())) is None or subtype:
        with soundfile.SoundFile(path, "w", rate, frames[0].size, subtype) as file:
            # libsndfile's Vorbis encoder overflows its stack on one long write.
            for start in range(0, len(frames), rate):
                file.write(frames[start : start + rate])
        return path
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(frames.reshape(1, -1), "flt", "stereo")
        frame.rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path
