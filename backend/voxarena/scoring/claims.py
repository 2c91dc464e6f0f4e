"""The rule-based hallucination check: values that the agent states and nothing supports."""

from collections.abc import Sequence

from pydantic import JsonValue

from voxarena.core.agent import ToolDeclaration
from voxarena.language.facts import Facts
from voxarena.language.idioms import is_claim, is_hour
from voxarena.language.quantities import Kind, Quantity, quantities_in
from voxarena.language.tokens import Tokens
from voxarena.language.totals import Bill


class Support:
    """What an agent has been told so far. Feed it the call in order."""

    def __init__(self, prompt: str, tools: Sequence[ToolDeclaration]) -> None:
        self._facts = Facts()
        self._bill = Bill()
        self._add_text(prompt)
        for tool in tools:
            self._add_text(tool.description)
            self._facts.add_json(tool.parameters)

    def add_caller(self, text: str) -> None:
        tokens = Tokens(text)
        quantities = quantities_in(tokens)
        self._facts.add(tokens, quantities)
        self._bill.hear_caller(tokens, quantities)

    def add_tool_result(self, args: JsonValue, result: JsonValue) -> None:
        """A value that the result only repeats from `args` is the agent's own, and adds nothing."""
        echoes = Facts()
        echoes.add_json(args)
        self._facts.add_json(result, echoes)
        self._bill.add_json(result, echoes)

    def unsupported(self, agent_text: str) -> list[str]:
        """The unsupported values, in the agent's words, each value once."""
        tokens = Tokens(agent_text)
        quantities = quantities_in(tokens)
        stated = [each for each in quantities if self._facts.supports(tokens, each)]
        totals = self._bill.totals_for_reply(tokens, quantities, stated)
        known = {each.first for each in stated}
        reported = Facts()
        found = []
        for quantity in quantities:
            if quantity.first in known or not is_claim(tokens, quantity):
                continue
            if _may_be_price(tokens, quantity) and not totals.isdisjoint(quantity.numbers):
                self._facts.add_quantity(quantity)  # A correct total may be repeated later.
            elif not reported.holds(quantity):
                reported.add_quantity(quantity)
                found.append(quantity.text)
        return found

    def _add_text(self, text: str) -> None:
        tokens = Tokens(text)
        quantities = quantities_in(tokens)
        self._facts.add(tokens, quantities)
        self._bill.add_price_list(tokens, quantities)


def _may_be_price(tokens: Tokens, quantity: Quantity) -> bool:
    is_bare = quantity.kind is Kind.NUMBER and not quantity.counts
    return quantity.kind is Kind.PRICE or (is_bare and not is_hour(tokens, quantity))
