"""The HTTP face of one call's mocks, for a bot that runs its own tools."""

import asyncio
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from itertools import count

from pydantic import ConfigDict, JsonValue, TypeAdapter
from pydantic_core import from_json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from voxarena.call.line import Line
from voxarena.core.agent import ToolDeclaration
from voxarena.core.errors import CallError
from voxarena.core.events import Notice, ToolCalled, ToolsContacted
from voxarena.core.limits import MAX_TOOL_REQUEST_BYTES, MAX_TOOL_REQUESTS_PER_S

Answer = Callable[[ToolCalled], Awaitable[JsonValue]]

_ARGUMENTS = TypeAdapter(dict[str, JsonValue], config=ConfigDict(allow_inf_nan=False))
_LONGEST_NAME = 64
_LONGEST_QUOTE = 2_000


class ToolRoutes:
    def __init__(
        self, line: Line, answer: Answer, tools: Sequence[ToolDeclaration], tokens: list[str]
    ) -> None:
        self._line = line
        self._answer = answer
        self._tools = tools
        self._tokens = [token.encode() for token in tokens]
        self._ids = count(1)
        self._recent_s: deque[float] = deque(maxlen=MAX_TOOL_REQUESTS_PER_S)
        self._refusals: set[HTTPStatus] = set()
        self.app = Starlette(
            routes=[
                Route("/tools", self._list),
                Route("/openapi.json", self._describe),
                Route("/tools/{name}", self._call, methods=["POST"]),
            ],
            exception_handlers={HTTPException: _as_json},
        )

    async def _list(self, request: Request) -> JSONResponse:
        self._admit(request)
        return JSONResponse({"tools": [tool.model_dump() for tool in self._tools]})

    async def _describe(self, request: Request) -> JSONResponse:
        self._admit(request)
        return JSONResponse(_openapi(self._tools))

    async def _call(self, request: Request) -> JSONResponse:
        self._admit(request)
        name, body = request.path_params["name"][:_LONGEST_NAME], await self._body(request)
        args, malformed, status = {}, None, HTTPStatus.OK
        try:
            args = _ARGUMENTS.validate_python(from_json(body.strip() or b"{}"))
        except ValueError:
            malformed = body[:_LONGEST_QUOTE].decode(errors="replace")
            status = HTTPStatus.BAD_REQUEST
        if all(tool.name != name for tool in self._tools):
            status = HTTPStatus.NOT_FOUND
        call_id = f"http-{next(self._ids)}"
        call = ToolCalled(call_id=call_id, name=name, args=args, malformed_args=malformed)
        try:
            return JSONResponse(await self._answer(call), status)
        except CallError as error:
            if error.kind != "cancelled":
                self._line.fail(error)
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "The call is over.") from None

    def _admit(self, request: Request) -> None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        known = any(secrets.compare_digest(given.strip().encode(), each) for each in self._tokens)
        if scheme.lower() != "bearer" or not known:
            raise self._refusal(HTTPStatus.UNAUTHORIZED, "its bearer token is missing or wrong")
        now_s, recent = asyncio.get_running_loop().time(), self._recent_s
        if not recent:
            self._line.log(ToolsContacted())
        elif len(recent) == recent.maxlen and now_s - recent[0] < 1:
            why = f"over {MAX_TOOL_REQUESTS_PER_S} came in one second"
            raise self._refusal(HTTPStatus.TOO_MANY_REQUESTS, why)
        recent.append(now_s)

    async def _body(self, request: Request) -> bytes:
        body = bytearray()
        try:
            async for piece in request.stream():
                body += piece
                if len(body) > MAX_TOOL_REQUEST_BYTES:
                    why = f"its body is over {MAX_TOOL_REQUEST_BYTES >> 10} KB"
                    raise self._refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why)
        except ClientDisconnect:
            raise self._refusal(HTTPStatus.BAD_REQUEST, "its body broke off") from None
        return bytes(body)

    def _refusal(self, status: HTTPStatus, why: str) -> HTTPException:
        """A refused request is in no score, so the result says once that there was one."""
        message = f"The tool endpoint refused a request, as {why}."
        if status not in self._refusals:
            self._refusals.add(status)
            self._line.log(Notice(message=message))
        return HTTPException(status, message)


async def _as_json(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


def _openapi(tools: Sequence[ToolDeclaration]) -> dict[str, object]:
    def operation(tool: ToolDeclaration) -> dict[str, object]:
        return {
            "operationId": tool.name,
            "description": tool.description,
            "requestBody": {"content": {"application/json": {"schema": tool.parameters}}},
            "responses": {"200": {"description": "The result, or an object with an `error`."}},
        }

    return {
        "openapi": "3.1.0",
        "info": {"title": "The mocked tools of one VoxArena call", "version": "1"},
        "security": [{"token": []}],
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "paths": {f"/tools/{tool.name}": {"post": operation(tool)} for tool in tools},
    }
