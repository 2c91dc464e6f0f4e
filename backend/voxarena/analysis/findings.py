"""What the user must be told about a recording's channels."""

from collections.abc import Iterator
from pathlib import Path

from voxarena.analysis.listen import Channel, Heard
from voxarena.audio.speech import INAUDIBLE_PEAK
from voxarena.core.errors import FileError
from voxarena.core.spec import Side

_IDENTICAL = 0.999
_NEEDS_BOTH = "Timing needs each party in a channel of its own"


def check_two_voices(path: Path, heard: Heard, caller_side: Side) -> None:
    agent_side = "right" if caller_side == "left" else "left"
    named = {
        f"the {caller_side} channel (the caller's)": heard.caller,
        f"the {agent_side} channel (the agent's)": heard.agent,
    }
    silent = [name for name, channel in named.items() if channel.peak < INAUDIBLE_PEAK]
    if len(silent) == len(named):
        raise FileError(path, "both channels are silent")
    if silent:
        raise FileError(path, f"{silent[0]} is silent. {_NEEDS_BOTH}")
    if heard.likeness > _IDENTICAL:
        cause = "its two channels are identical, so it is in effect mono, and cannot be timed"
        raise FileError(path, f"{cause}. {_NEEDS_BOTH}")
    if not heard.caller.speech and not heard.agent.speech:
        raise FileError(path, "no speech can be heard in either channel")
    for name, channel in named.items():
        if not channel.speech:
            holds = "only a copy of the other's voice" if channel.bleed else "no speech"
            raise FileError(path, f"{name} holds {holds}. {_NEEDS_BOTH}")


def notices_of(heard: Heard) -> Iterator[str]:
    yield from _bleed("agent", "caller", heard.caller)
    yield from _bleed("caller", "agent", heard.agent)


def _bleed(speaker: str, owner: str, channel: Channel) -> Iterator[str]:
    if bleed := channel.bleed:
        late = f", {bleed.delay_ms:,.0f} ms late" if bleed.delay_ms >= 1 else ""
        yield (
            f"The {speaker}'s voice bleeds into the {owner}'s channel at {bleed.gain_db:.0f} dB"
            f"{late}. It was subtracted, and is not counted as the {owner}'s speech."
        )
