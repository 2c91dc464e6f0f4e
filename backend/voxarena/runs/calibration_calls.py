"""The calls that calibration places: what the caller says, and how the reference agent answers."""

import hashlib
import math
import random
from dataclasses import dataclass

import numpy as np

from voxarena.audio.clip import Clip
from voxarena.audio.sound import Sound
from voxarena.audio.speech import find_speech
from voxarena.core.errors import CallError
from voxarena.core.script import Behavior, Script, Turn
from voxarena.core.spec import ClipOrigin
from voxarena.reference.plan import Plan, Reply
from voxarena.reference.voice import RATE, unbroken_speech

_CUTS_PER_CALL = 10
# Outlasts the latest barge-in by over 2 s, so that no reply is taken to have run out by itself.
_LONG_REPLY_MS = 3500
_LAST_REPLY_MS = 800
# Without a text, scoring would download a model to recognise the caller.
_WORDS = "Speech cut for calibration."


@dataclass(frozen=True)
class CalibrationCall:
    name: str
    script: Script
    clips: dict[str, Clip]
    plan: Plan


def count_turns(turns: int) -> int:
    return turns + math.ceil(turns / _CUTS_PER_CALL)


def draw_calls(turns: int, seed: int) -> list[CalibrationCall]:
    """Calls with `turns` interrupted replies in all. Each ends with one reply that is heard out."""
    dice = random.Random(seed)
    calls = count_turns(turns) - turns
    return [
        _draw_call(f"reference-{index + 1}", len(range(index, turns, calls)), dice)
        for index in range(calls)
    ]


def _draw_call(name: str, cuts: int, dice: random.Random) -> CalibrationCall:
    turns = [Turn(id="t0", text=_WORDS)] + [
        Turn(
            id=f"t{n + 1}",
            text=_WORDS,
            behavior=Behavior(type="barge_in", delay_ms=dice.randint(500, 900)),
        )
        for n in range(cuts)
    ]
    replies = [_draw_reply(ms, dice) for ms in [*[_LONG_REPLY_MS] * cuts, _LAST_REPLY_MS]]
    clips = {turn.id: _draw_clip(dice) for turn in turns}
    return CalibrationCall(name, Script(turns=turns), clips, Plan(turns=replies))


def _draw_reply(duration_ms: float, dice: random.Random) -> Reply:
    return Reply(
        duration_ms=duration_ms,
        delay_ms=dice.uniform(200, 2000),
        level_db=dice.uniform(-36, -3),
        padding_ms=dice.choice([0, dice.uniform(50, 400), dice.uniform(150, 400)]),
        padding=dice.choice(["silence", "hiss", "click"]),
        speed=dice.uniform(1.5, 6),
        # The caller talks for 900 ms at least, so over 500 ms of silence follows each stop.
        stop_ms=dice.uniform(80, 500),
    )


def _draw_clip(dice: random.Random) -> Clip:
    speech = unbroken_speech(dice.uniform(900, 1400), skip_ms=dice.uniform(0, 10_000))
    speech = speech * np.float32(10 ** (dice.uniform(-18, -3) / 20) / np.abs(speech).max())
    silences = (dice.randint(0, RATE // 10), dice.randint(0, RATE // 2))
    sound = Sound(np.pad(speech, silences), RATE)
    # The edges are found as for any user's clip: finding them is part of what is under test.
    if not (spans := find_speech(sound)):
        raise CallError("harness_error", "No speech was found in one of calibration's own clips.")
    digest = hashlib.sha256(sound.pcm()).hexdigest()
    return Clip(sound, spans, ClipOrigin(kind="recording", sha256=digest, synthetic=True))
