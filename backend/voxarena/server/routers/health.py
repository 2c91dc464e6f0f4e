from typing import Literal

from fastapi import APIRouter, Request

from voxarena.core.model import Model

router = APIRouter(tags=["health"])


class Health(Model):
    status: Literal["ok"]
    version: str


@router.get("/health")
async def health(request: Request) -> Health:
    return Health(status="ok", version=request.app.version)
