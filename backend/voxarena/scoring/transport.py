"""The transport's own delay. It is shown beside the latencies, and never taken out of them."""

from collections import defaultdict
from statistics import median

from voxarena.core.events import Event, TransportDelay


def transport_delay_ms(log: list[Event]) -> float | None:
    """The median of each leg that was measured, added up."""
    legs: dict[str, list[float]] = defaultdict(list)
    for event in log:
        if isinstance(event, TransportDelay):
            legs[event.leg].append(event.delay_ms)
    return round(sum(map(median, legs.values())), 1) if legs else None
