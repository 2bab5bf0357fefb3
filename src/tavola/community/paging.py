"""Long lists, newest first, in pages."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct

from tavola.protocol.moderation import Page
from tavola.rules import Refusal
from tavola.store import NEWEST, Cursor

T = TypeVar("T")

PAGE = 50


class PageQuery(Struct):
    after: str | None = None

    @property
    def cursor(self) -> Cursor:
        if self.after is None:
            return NEWEST
        time, _, id = self.after.partition("_")
        with suppress(ValueError):
            if math.isfinite(float(time)) and id.isalnum():
                return float(time), id
        raise Refusal("`after` is not the `next` of an earlier page.", "bad_request")


def page_of(found: list[T], place: Callable[[T], Cursor]) -> Page[T]:
    """`found` has one more than a page holds, if there is a next page."""
    more = "{}_{}".format(*place(found[PAGE - 1])) if len(found) > PAGE else None
    return Page(found[:PAGE], more)
