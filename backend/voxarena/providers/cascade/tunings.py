"""How a cascade takes turns, whatever its stages are."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from voxarena.core.model import Model

Phrase = Annotated[str, Field(pattern=r"\w", max_length=200)]


class Tunings(Model):
    end_of_turn: Literal["silence", "semantic"] = Field(default="silence", title="End of turn")
    """With `semantic`, the caller must also sound finished, to the Smart Turn model."""
    end_of_turn_ms: float = Field(default=400, ge=100, le=10_000, title="End-of-turn silence (ms)")
    """The silence after which the caller is taken to have finished."""
    longest_pause_ms: float = Field(default=2000, ge=100, le=10_000, title="Longest pause (ms)")
    """With `semantic`: the silence that ends a turn which sounds unfinished."""
    interruption: Literal["speech", "keywords", "off"] = "speech"
    """What stops the agent: any speech, only a keyword, or nothing."""
    interrupt_ms: float = Field(default=160, ge=30, le=10_000, title="Shortest speech (ms)")
    """The speech after which the caller is taken to be talking."""
    interrupt_keywords: list[Phrase] = Field(
        default=["stop", "wait", "sorry", "actually", "hold on", "hang on", "excuse me"],
        min_length=1,
        max_length=100,
    )
    """With `keywords`: the words and phrases that stop the agent."""
    fillers: Literal["off", "fixed", "generated"] = "off"
    """What covers a slow answer. A generated filler that is late gives way to a fixed one."""
    filler_after_ms: float = Field(default=500, ge=0, le=10_000, title="Filler after (ms)")
    """The wait, from the end of the turn, after which a filler is spoken."""
    filler_phrases: list[Phrase] = Field(
        default=["One moment.", "Let me see.", "Just a second."], min_length=1, max_length=10
    )
    """The fixed fillers, used in turn."""
    filler_prompt: str = (
        "You are on the phone, and need a moment before you can answer the caller. Say one "
        "phrase of at most six words that shows you heard them. Give no answer and no fact."
    )
    """What the text model is told when it generates a filler."""

    @model_validator(mode="after")
    def _pause_outlasts_the_silence(self) -> Self:
        if self.end_of_turn == "semantic" and self.longest_pause_ms <= self.end_of_turn_ms:
            raise ValueError("longest_pause_ms must be more than end_of_turn_ms")
        return self
