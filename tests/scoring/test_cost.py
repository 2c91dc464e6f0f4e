from datetime import date

import pytest

from voxarena.core.events import Tokens, Usage
from voxarena.scoring.billing import cost_of, tokens_of
from voxarena.scoring.cost import cost_usd, price_list, prices_dated
from voxarena.scoring.exchanges import Exchange, Response


def test_each_kind_of_token_has_its_own_price():
    tokens = Tokens(
        input_text=1000,
        input_audio=2000,
        cached_text=3000,
        cached_audio=4000,
        output_text=500,
        output_audio=1500,
    )
    by_hand = 0.004 + 0.064 + 0.0012 + 0.0016 + 0.012 + 0.096
    assert cost_usd("gpt-realtime-2.1", tokens) == pytest.approx(by_hand)


@pytest.mark.parametrize("model", ["gemini-3.8-live", "models/gemini-3.8-live"])
def test_gemini_is_priced_under_both_of_its_names(model):
    assert cost_usd(model, Tokens(output_audio=1_000_000)) == 12


@pytest.mark.parametrize(
    ("model", "tokens"),
    [
        ("gpt-realtime-2.1-turbo", Tokens(input_text=1)),
        ("unheard-of", Tokens()),
        ("gpt-realtime-2.1", Tokens(input_text=1, unattributed=1)),
        ("gemini-3.8-live", Tokens(input_text=1, cached_text=1)),
    ],
)
def test_what_has_no_price_costs_null(model, tokens):
    assert cost_usd(model, tokens) is None


def test_the_price_file_is_dated_and_names_only_real_kinds():
    assert date.fromisoformat(prices_dated())
    for prices in price_list().models.values():
        assert prices.keys() <= Tokens.model_fields.keys() - {"unattributed"}


def test_an_empty_usage_report_is_not_a_free_reply():
    def reply(tokens):
        usage = Usage(model="gpt-realtime-2.1", tokens=tokens)
        return Exchange(responses=[Response(0)], usage=[usage])

    empty, billed = reply(Tokens()), reply(Tokens(output_audio=1000))
    assert (cost_of([empty]), tokens_of(empty)) == (None, None)
    assert cost_of([billed]) == 0.064
    assert cost_of([billed, empty]) is None
