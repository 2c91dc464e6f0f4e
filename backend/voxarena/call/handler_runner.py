"""Runs a template's Python handlers away from the loop that times the call."""

import asyncio
import inspect
import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, cast

from pydantic import JsonValue

from voxarena.catalog.handlers import HandlerRef
from voxarena.core.errors import CallError
from voxarena.core.template import Template

Values = dict[str, JsonValue]


class HandlerRunner:
    def __init__(self, template: Template) -> None:
        names = [tool.handler for tool in template.tools if tool.handler]
        self._refs = {name: HandlerRef.parse(name, template.source) for name in names}
        # Started now, so that a file's imports are not counted in the first answer's time.
        by_file = {ref.file: ref for ref in self._refs.values()}
        self._files = {file: _on_a_thread(ref.run_file) for file, ref in by_file.items()}

    async def run(self, handler: str, args: Values, state: Values) -> JsonValue:
        work = partial(self._call, self._refs[handler], args, state)
        result, error = await asyncio.wrap_future(_on_a_thread(work))
        if error is not None:
            message = f"The handler {handler} failed: {type(error).__name__}: {error}"
            raise CallError("mock_failed", message) from error
        return cast(JsonValue, result)

    def _call(self, ref: HandlerRef, args: Values, state: Values) -> Any:
        names, error = self._files[ref.file].result()
        if error is not None:
            raise error
        result = names[ref.function](args, state)
        if inspect.iscoroutine(result):
            # On a loop of its own, since a user's coroutine may block too.
            result = asyncio.run(result)
        return json.loads(json.dumps([result, state], allow_nan=False))[0]


def _on_a_thread(work: Callable[[], Any]) -> Future[tuple[Any, BaseException | None]]:
    """Not an executor: that would keep the process alive for a handler that never returns."""
    outcome: Future[tuple[Any, BaseException | None]] = Future()
    outcome.set_running_or_notify_cancel()

    def serve() -> None:
        try:
            outcome.set_result((work(), None))
        except BaseException as error:  # noqa: BLE001 (a user's code may raise anything, or exit)
            outcome.set_result((None, error))

    threading.Thread(target=serve, daemon=True).start()
    return outcome
