"""What a simulated caller did, from the event log alone."""

from voxarena.core.manifest import SimulatedCalling
from voxarena.core.script import Turn, improvised_id
from voxarena.core.spec import RunSpec
from voxarena.scoring.cost import cost_usd
from voxarena.scoring.exchanges import Conversation

_LIMITS = {
    "max_turns": "at its limit of turns (max_turns)",
    "max_s": "at its limit of time (max_s)",
    "no_reply": "because the agent had stopped replying",
}


def as_spoken(spec: RunSpec, conversation: Conversation) -> RunSpec:
    """With a simulated caller's turns written into the script. Any other spec is left alone."""
    if not spec.script.is_simulated:
        return spec
    exchanges = list(conversation.turns.values())
    if conversation.left and exchanges[1:] and not exchanges[-1].ended:
        # No script was left unspoken: the agent's goodbye only crossed the caller's next words.
        exchanges.pop()
    spoken = [each.spoken for each in exchanges if each.spoken]
    turns = [Turn(id=each.turn_id, text=each.text, keys=each.keys) for each in spoken]
    broke_off = conversation.ended is None or conversation.ended.fault
    if not turns or (broke_off and exchanges[-1].ended):
        # The turn that never came keeps the whole call's checks, so none is ruled on half a call.
        turns.append(Turn(id=improvised_id(len(turns))))
    return spec.model_copy(update={"script": spec.script.model_copy(update={"turns": turns})})


def calling_of(spec: RunSpec, conversation: Conversation) -> SimulatedCalling | None:
    if not spec.script.is_simulated:
        return None
    thoughts = conversation.thoughts
    asked = [(each.model, each.tokens) for each in thoughts if each.model]
    costs = [cost_usd(model, tokens) if tokens else None for model, tokens in asked]
    return SimulatedCalling(
        model=asked[0][0] if asked else None,
        ending=conversation.caller_ending,
        thinking_ms=round(sum(each.span[1] - each.span[0] for each in thoughts), 1),
        cost_usd=None if not costs or None in costs else round(sum(filter(None, costs)), 8),
    )


def limit_warning(conversation: Conversation) -> str | None:
    why = _LIMITS.get(conversation.caller_ending or "")
    return why and f"The simulated caller hung up {why}, and not because it was done."
