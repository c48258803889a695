"""What an adapter is: how to ask a service, and how to page. Reading is left to `parsers`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from miner.sources.http import Reply, Request, TryAgain
from parsers.contract import Document


@dataclass(frozen=True)
class Page:
    """A reply's documents. `next` is a link, True for the next page number, or false at the end."""

    documents: Sequence[Document]
    next: str | bool | None = None


class WindowTooFull(Exception):
    """Raise it in `page` if the service has cut its reply short: each half is then asked for."""


class Adapter:
    """Subclass this, name it, and define `request`; define `page` too if the service pages."""

    name: str  # tells this source's progress from another's in a library
    station: str | None = None
    timezone: str | None = None  # in which days begin; None is this machine's
    window: timedelta | None = timedelta(days=1)  # what one request spans; None if it has no dates
    bounded = True  # the service selects by the span, so a play outside it is another window's
    keys: Sequence[str] = ()  # secrets, to be kept out of messages and the library
    delay = 1.0
    robots = False
    requests_a_day: int | None = None  # the service's limit for one key
    terms = ""  # what the user must be told before fetching

    def request(self, start: datetime, end: datetime, page: int) -> Request:
        """The request for the plays from `start` to `end`; `page` counts from 1."""
        raise NotImplementedError

    def page(self, reply: Reply) -> Page:
        """Raise TryAgain if the reply is an error in disguise."""
        return Page([whole(reply)])


def whole(reply: Reply) -> Document:
    return Document(str(reply.request.address.copy_with(userinfo=b"")), reply.data)


def listed(body: Any, *path: str) -> list[Any]:
    """The list at `path` in a JSON body; without one, the reply is an error of some kind."""
    for key in path:
        body = body.get(key) if isinstance(body, dict) else None
    if not isinstance(body, list):
        raise TryAgain(f"the reply has no list at {'.'.join(path)}")
    return [row for row in body if isinstance(row, dict)]
