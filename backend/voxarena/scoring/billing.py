"""What a turn and a call cost. Part of a bill is never given as the whole."""

from collections import Counter

from voxarena.core.events import Tokens, Usage
from voxarena.scoring.cost import cost_usd
from voxarena.scoring.exchanges import Exchange


def tokens_of(exchange: Exchange) -> Tokens | None:
    counts = [Counter(dict(each.tokens)) for each in _billed(exchange)]
    return Tokens(**sum(counts, Counter())) if counts else None


def cost_of(exchanges: list[Exchange]) -> float | None:
    costs = []
    for exchange in exchanges:
        billed = _billed(exchange)
        # Vendors may report nothing for a reply that was cut off.
        cut_off = exchange.ended is not None and exchange.ended.ending == "barged_in"
        if exchange.responses and not billed and not cut_off:
            return None
        costs += [cost_usd(each.model, each.tokens) for each in billed]
    if not costs or None in costs:
        return None
    return round(sum(cost or 0 for cost in costs), 8)


def _billed(exchange: Exchange) -> list[Usage]:
    """No response is free, so a report that counts nothing is no report."""
    return [u for u in exchange.usage if u.purpose == "response" and u.tokens != Tokens()]
