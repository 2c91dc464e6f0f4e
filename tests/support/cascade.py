"""A cascade on a virtual clock, with models of known delays."""

import asyncio
from contextlib import asynccontextmanager

import async_solipsism
import numpy as np

from voxarena.audio.sound import Sound
from voxarena.core.agent import Brief
from voxarena.providers.cascade.base_brain import Brain
from voxarena.providers.cascade.base_stages import Ears, Voice
from voxarena.providers.cascade.lineup import Lineup
from voxarena.providers.local.adapter import LocalAdapter
from voxarena.providers.local.options import LocalOptions
from voxarena.settings import Settings

WORD_S = 0.5
WORDS = {32: "Mm-hm, nonstop.", 48: "Hold on, please."}


class FakeModels(Ears, Brain, Voice, Lineup):
    """A caller at a level in `WORDS` says those words. Any other says how long they spoke."""

    def __init__(self, replies, recognition_s=0.2, thinking_s=0, finished=(), filler_brain=None):
        self.replies, self.finished, self.histories = list(replies), list(finished), []
        self.recognition_s, self.thinking_s = recognition_s, thinking_s
        self.ears = self.brain = self.voice = self
        self.filler_brain = filler_brain

    def speech_probability(self, window):
        return float(window.any())

    async def sounds_finished(self, turn):
        await asyncio.sleep(0.03)
        return self.finished.pop(0)

    async def transcribe(self, sound):
        await asyncio.sleep(self.recognition_s)
        spoken = WORDS.get(round(sound.samples.max() * 128))
        return spoken or f"{np.count_nonzero(sound.samples) / sound.rate:.1f} s"

    async def synthesize(self, text):
        await asyncio.sleep(0.05)
        samples = np.full(round(len(text.split()) * WORD_S * 24_000), 0.1, np.float32)
        yield Sound(samples, 24_000)

    async def respond(self, history):
        self.histories.append(history)
        await asyncio.sleep(self.thinking_s)
        if isinstance(reply := self.replies.pop(0), Exception):
            raise reply
        yield reply


class Recording:
    played = b""

    def note(self, what):
        self.log.append((asyncio.get_running_loop().time(), what))

    async def report(self, event):
        self.note(event)

    async def play(self, response_id, pcm):
        self.played += pcm
        self.note("play")

    async def interrupt(self):
        self.note("interrupt")

    def times(self, what):
        return [time for time, logged in self.log if logged == what]

    def reported(self, kind):
        return [logged for _, logged in self.log if isinstance(logged, kind)]

    async def hear(self, *seconds, level=16):
        """Speech and silence by turns."""
        for index, length in enumerate(seconds):
            for _ in range(round(length / 0.02)):
                await asyncio.sleep(0.02)
                await self.send_audio((b"\0\0" if index % 2 else bytes([0, level])) * 320)


class Probe(Recording, LocalAdapter):
    pass


@asynccontextmanager
async def calling(*replies, first_message=None, **options):
    tuned = {name: options.pop(name) for name in LocalOptions.model_fields if name in options}
    brief = Brief(model="minilm", system_prompt="", first_message=first_message, options=tuned)
    models = FakeModels(replies, **options)
    agent = Probe(brief, Settings(), models)
    agent.log, agent.histories = [], models.histories
    await agent.connect()
    listening = asyncio.create_task(agent.listen())
    yield agent
    assert not listening.done()
    listening.cancel()
    await asyncio.wait([listening])
    await agent.disconnect()


def on_virtual_clock(scenario):
    with asyncio.Runner(loop_factory=async_solipsism.EventLoop) as runner:
        return runner.run(scenario)


def converse(seconds, *replies, **options):
    async def scenario():
        async with calling(*replies, **options) as agent:
            await agent.hear(*seconds)
        return agent

    return on_virtual_clock(scenario())
