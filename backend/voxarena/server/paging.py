from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel

from voxarena.core.limits import MAX_PAGE_ITEMS

T = TypeVar("T")


class Paged(BaseModel, Generic[T]):
    items: list[T]
    total: int


@dataclass(frozen=True)
class Paging:
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE_ITEMS)] = 100
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0

    def of(self, everything: Sequence[T]) -> Paged[T]:
        page = everything[self.offset : self.offset + self.limit]
        return Paged(items=list(page), total=len(everything))


PagingDep = Annotated[Paging, Depends()]
