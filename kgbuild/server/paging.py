"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel

T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int | None  # None where counting would mean reading every item.
    next_offset: int | None  # None on the last page.


@dataclass(frozen=True, slots=True)
class Window:
    limit: Annotated[int, Query(ge=1, le=1000, description="Items in a page.")] = 50
    offset: Annotated[int, Query(ge=0, le=10**9, description="Items to pass over.")] = 0

    def page(self, items: Sequence[T], total: int | None) -> Page[T]:
        """`items` start at the offset. Without a total, an extra one tells that more follow."""
        end = self.offset + self.limit
        has_more = len(items) > self.limit if total is None else end < total
        return Page(
            items=list(items[: self.limit]), total=total, next_offset=end if has_more else None
        )

    def cut(self, everything: Sequence[T]) -> Page[T]:
        return self.page(everything[self.offset :], len(everything))


Paging = Annotated[Window, Depends()]
