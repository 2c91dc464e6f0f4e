from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from voxarena.core.limits import MAX_CALL_S
from voxarena.core.phone_number import phone_number
from voxarena.providers.bot.options import BotOptions

# YAML reads an unquoted +14155550100 as an integer, which has lost its plus and is refused.
_Number = Annotated[str, BeforeValidator(lambda typed: phone_number(str(typed)))]


class PhoneOptions(BotOptions):
    direction: Literal["outbound", "inbound"] = Field("outbound", title="Direction")
    """Outbound dials the agent. Inbound waits for the agent to call your Twilio number."""
    number: _Number | None = Field(None, title="Agent's number")
    """The number to dial, with its country code. Inbound, only this caller is answered."""
    twilio_number: _Number | None = Field(None, title="Your Twilio number")
    """The number to call from, or to wait on, in place of TWILIO_NUMBER."""
    ring_s: int = Field(30, ge=5, le=600, title="Ring for (s)")
    """How long an outbound call rings."""
    wait_s: float = Field(120, gt=0, le=3600, title="Wait for a call (s)")
    """How long to wait for an inbound call."""
    time_limit_s: int = Field(600, ge=10, le=MAX_CALL_S, title="Time limit (s)")
    """Twilio ends the call after this long, whatever has become of VoxArena."""

    @model_validator(mode="after")
    def _has_a_number_to_dial(self) -> Self:
        if self.direction == "outbound" and self.number is None:
            raise ValueError("Give the number to dial, as the option `number`.")
        return self
