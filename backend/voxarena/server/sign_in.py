"""The page where a browser trades VOXARENA_TOKEN for a cookie."""

import html
import re
from importlib.resources import files
from string import Template
from urllib.parse import parse_qs

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse

from voxarena.server.access import SESSION_S, Access
from voxarena.server.origins import host_of, peer_of

PATH = "/sign-in"

# Browsers read "\" as "/" and drop tabs, so "/\host" and "/<tab>/host" would lead elsewhere.
_OWN_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")

router = APIRouter(include_in_schema=False)


def cookie_name(connection: HTTPConnection) -> str:
    """Cookies ignore ports, and two panels on one host must not sign each other out."""
    return f"voxarena_session{host_of(connection)[1]}"


@router.get(PATH)
async def show(request: Request) -> Response:
    return _page() if request.app.state.access.token else _onwards(request)


@router.post(PATH)
async def sign_in(request: Request) -> Response:
    access: Access = request.app.state.access
    if not access.token:
        return _onwards(request)
    typed = parse_qs((await request.body()).decode("latin-1")).get("token", [""])[0]
    try:
        if not access.accepts(typed.strip().encode(), peer_of(request)):
            return _page("That is not the token.", 401)
    except HTTPException as error:
        return _page(error.detail, error.status_code)
    response = _onwards(request)
    response.set_cookie(
        cookie_name(request),
        access.new_session(),
        max_age=SESSION_S,
        httponly=True,
        # Lax lets a link to a run open signed in. The gate refuses all else from other sites.
        samesite="lax",
        secure=request.headers.get("origin", request.url.scheme).startswith("https"),
    )
    return response


def _onwards(request: Request) -> Response:
    target = request.query_params.get("next", "")
    return RedirectResponse(target if _OWN_PATH.fullmatch(target) else "/", 303)


def _page(problem: str = "", status: int = 200) -> Response:
    page = Template(files(__package__).joinpath("sign_in.html").read_text("utf-8"))
    return HTMLResponse(page.substitute(problem=html.escape(problem)), status)
