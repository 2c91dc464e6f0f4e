"""Runs a template's Python handlers away from the loop that times the call."""

import asyncio
import inspect
import json
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from voxarena.catalog.handlers import HandlerRef
from voxarena.core.errors import CallError

Values = dict[str, JsonValue]
_LOADING = threading.Lock()


class HandlerRunner:
    def __init__(self, template_file: Path | None) -> None:
        self._template_file = template_file
        self._files: dict[Path, dict[str, Any]] = {}

    async def run(self, handler: str, args: Values, state: Values) -> JsonValue:
        outcome: Future[JsonValue] = Future()
        outcome.set_running_or_notify_cancel()
        # Not an executor: that would keep the process alive for a handler that never returns.
        threading.Thread(
            target=self._serve, args=(handler, args, state, outcome), daemon=True
        ).start()
        return await asyncio.wrap_future(outcome)

    def _serve(self, handler: str, args: Values, state: Values, outcome: Future[JsonValue]) -> None:
        try:
            result = self._load(handler)(args, state)
            if inspect.iscoroutine(result):
                # On a loop of its own, since a user's coroutine may block too.
                result = asyncio.run(result)
            outcome.set_result(json.loads(json.dumps([result, state], allow_nan=False))[0])
        except BaseException as error:  # noqa: BLE001 (a user's code may raise anything, or exit)
            message = f"The handler {handler} failed: {type(error).__name__}: {error}"
            outcome.set_exception(CallError("mock_failed", message))

    def _load(self, handler: str) -> Any:
        ref = HandlerRef.parse(handler, self._template_file)
        with _LOADING:
            if ref.file not in self._files:
                self._files[ref.file] = ref.run_file()
        return self._files[ref.file][ref.function]
