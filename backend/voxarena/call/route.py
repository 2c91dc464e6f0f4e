"""The way through a script's turns. It leads only forward, so every call ends."""

from collections.abc import Awaitable, Callable

from voxarena.core.events import Event, TurnNotTaken
from voxarena.core.script import Behavior, Script, When


class Route:
    def __init__(self, script: Script, log: Callable[[Event], None]) -> None:
        self._turns = script.fixed_turns
        self._log = log
        self._next = 0

    async def take_next(self, holds: Callable[[When], Awaitable[bool]]) -> int | None:
        """The index of the next turn that takes the floor. None once there is none."""
        while (index := self._next) < len(self._turns):
            turn = self._turns[index]
            if turn.when and not await holds(turn.when):
                self._pass_over(until=self._first_after(index, lambda b: not b.comes_in))
                continue
            self._next = self._first_after(index, lambda behavior: not behavior.is_aside)
            if turn.behavior.is_aside:
                continue
            if turn.goto:
                # Logged now, since the agent may end the call in its reply to this turn.
                later = range(self._next, len(self._turns))
                named = (each for each in later if self._turns[each].id == turn.goto)
                self._pass_over(until=next(named, len(self._turns)))
            return index
        return None

    def _first_after(self, index: int, wanted: Callable[[Behavior], bool]) -> int:
        later = range(index + 1, len(self._turns))
        return next((n for n in later if wanted(self._turns[n].behavior)), len(self._turns))

    def _pass_over(self, until: int) -> None:
        for turn in self._turns[self._next : until]:
            self._log(TurnNotTaken(turn_id=turn.id))
        self._next = until
