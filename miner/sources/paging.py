"""Walk an adapter's pages, and stop wherever a service would go round in circles."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import pandas as pd

from miner.sources.adapter import Adapter, Page
from miner.sources.http import Client, Reply, Request, ServiceError
from miner.sources.timing import fingerprints, short_mark
from parsers.collect import parse_documents
from parsers.contract import Document, Options

MOST_PAGES = 100_000
MOST_LINKED_REPEATS = 10  # pages in a row that show nothing new, as editions of one box set may
ABSENT = (404, 410)

Turn = dict[str, Any]  # which page: {"page": number, "link": URL or None}; it is stored as JSON
FIRST: Turn = {"page": 1, "link": None}


class EmptyPage(ServiceError):
    """A page is missing or unreadable, which need not stop the fetching of other days."""


@dataclass(frozen=True)
class Leaf:
    rows: pd.DataFrame
    digest: str
    turn: Turn
    next: Turn | None


@dataclass(frozen=True)
class Pager:
    adapter: Adapter
    client: Client
    options: Options

    def _page(self, reply: Reply) -> Page:
        page = self.adapter.page(reply)
        if isinstance(page.next, str) and page.next:
            return replace(page, next=str(reply.request.follow(page.next).address))
        return page

    def _without_keys(self, document: Document) -> Document:
        """A reply may echo the key, in a link beside each play for instance."""
        redactor = self.client.redactor
        return Document(redactor.message(document.source), redactor.reply(document.data))

    def _read(self, request: Request) -> tuple[pd.DataFrame, Page]:
        # Only a second try tells an error page with status 200 from a page that has no tracks.
        for _ in range(2):
            try:
                page = self.client.ask(request, self._page)
            except ServiceError as error:
                if error.status in ABSENT and not self.adapter.bounded:
                    raise EmptyPage(str(error)) from None
                raise
            parsed = parse_documents(map(self._without_keys, page.documents), self.options)
            if len(parsed.rows) or not parsed.problems:
                return parsed.rows, page
        raise EmptyPage(self.client.redact(parsed.problems[0]))

    def leaves(self, start: datetime, end: datetime, turn: Turn | None = FIRST) -> Iterator[Leaf]:
        first = self.adapter.request(start, end, 1)
        self.client.belongs_to(first)
        asked, digests, repeats = {str(first.address)}, set(), 0
        while turn:
            request = self.adapter.request(start, end, turn["page"])
            request = request.follow(turn["link"]) if turn["link"] else request
            if turn["page"] > MOST_PAGES:
                raise ServiceError(f"{self.adapter.name}: over the limit of {MOST_PAGES:,} pages")
            try:
                rows, page = self._read(request)
            except EmptyPage:
                if turn["page"] == 1 or turn["link"]:
                    raise
                return  # counting up is the only way to find the last numbered page
            digest = short_mark(fingerprints(rows))
            # Some services give their last page for every number past it, and link ever onwards.
            repeats = repeats + 1 if digest in digests else 0
            if repeats > (MOST_LINKED_REPEATS if turn["link"] or rows.empty else 0):
                return
            asked.add(str(request.address))
            digests.add(digest)
            link = page.next if isinstance(page.next, str) else None
            ends = not page.next or link in asked or (rows.empty and page.documents)
            following = None if ends else {"page": turn["page"] + 1, "link": link}
            yield Leaf(rows, digest, turn, following)
            turn = following
