"""Speaks, and keeps its own account of how far the caller has heard."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from voxarena.audio.sound import Sound
from voxarena.core.events import AgentTranscript
from voxarena.providers.base_adapter import Adapter
from voxarena.providers.local.base_brain import AgentSaid
from voxarena.providers.local.sentences import split_for_speech

_SENTENCE_GAP_S = 0.2
_CLAUSE_GAP_S = 0.08
# Synthesis further ahead than this would be wasted by an interruption, and delay its answer.
_LOOK_AHEAD_S = 12


@dataclass(frozen=True)
class _Piece:
    said: AgentSaid
    text: str
    start_s: float
    end_s: float


class Mouth:
    def __init__(self, line: Adapter, synthesize: Callable[[str], Awaitable[Sound]]) -> None:
        self._line = line
        self._synthesize = synthesize
        self._pieces: list[_Piece] = []

    @property
    def left_s(self) -> float:
        """How much is still to be played."""
        return max(0, self._pieces[-1].end_s - _now_s()) if self._pieces else 0

    async def say(self, response_id: str, said: AgentSaid, text: str) -> None:
        for words in split_for_speech(text, opening=not said.text):
            await asyncio.sleep(max(0, self.left_s - _LOOK_AHEAD_S))
            sound = await self._synthesize(words)
            gap_s = _SENTENCE_GAP_S if said.text.endswith((".", "!", "?")) else _CLAUSE_GAP_S
            gap = bytes(2 * round(gap_s * sound.rate) if self.left_s else 0)
            start_s = _now_s() + self.left_s + len(gap) / 2 / sound.rate
            words = f" {words}" if said.text else words
            said.text += words
            self._pieces = [piece for piece in self._pieces if piece.end_s > _now_s()]
            self._pieces.append(_Piece(said, words, start_s, start_s + sound.duration_ms / 1000))
            await self._line.play(response_id, gap + sound.pcm())
            await self._line.report(AgentTranscript(response_id=response_id, text=words))

    async def stop(self) -> None:
        """Fall silent, and forget the words that were never heard."""
        if not self.left_s:
            return
        now_s, pieces, self._pieces = _now_s(), self._pieces, []
        for piece in reversed(pieces):
            if piece.end_s <= now_s:
                break
            heard = piece.said.text.removesuffix(piece.text)
            if piece.start_s < now_s:
                share = (now_s - piece.start_s) / (piece.end_s - piece.start_s)
                heard += piece.text[: round(share * len(piece.text)) + 1].rpartition(" ")[0]
            piece.said.text = heard
        await self._line.interrupt()


def _now_s() -> float:
    return asyncio.get_running_loop().time()
