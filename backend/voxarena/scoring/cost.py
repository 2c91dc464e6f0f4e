"""The price of reported usage, from the dated price file beside this module."""

import tomllib
from datetime import date
from functools import cache
from importlib.resources import files

from voxarena.core.events import Tokens
from voxarena.core.model import Model


class PriceList(Model):
    dated: date
    models: dict[str, dict[str, float]]
    """By model, then by kind of token: US dollars per million."""


@cache
def price_list() -> PriceList:
    text = files("voxarena.scoring").joinpath("prices.toml").read_text(encoding="utf-8")
    return PriceList.model_validate(tomllib.loads(text))


def prices_dated() -> str:
    return price_list().dated.isoformat()


def cost_usd(model: str, tokens: Tokens) -> float | None:
    """None unless every token has a price: part of a bill would pass for the whole of it."""
    prices = price_list().models.get(model.removeprefix("models/"))
    used: dict[str, int] = {kind: count for kind, count in tokens if count}
    if prices is None or not used.keys() <= prices.keys():
        return None
    return sum(count * prices[kind] for kind, count in used.items()) / 1e6
