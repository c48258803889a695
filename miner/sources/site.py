"""Any site, by a URL that may hold date, hour and page fields, and by its next-page links."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from miner.core.cache import digest
from miner.sources.adapter import Adapter, Page, whole
from miner.sources.http import Reply, Request, TryAgain, key_from
from parsers.contract import Document
from parsers.errors import InputError
from parsers.formats.html.elements import parse_page, text_of

DAY_FIELDS = {"date", "year", "month", "day", "epoch"}
FIELDS = DAY_FIELDS | {"hour", "page", "page0", "key"}
FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
FIELD_OR_DATE = re.compile(r"\{[^{}]*\}|(19|20)\d\d\W?\d\d\W?\d\d|\d\d\W\d\d\W(19|20)\d\d")
# A key typed into the address. A short `key=` is as likely to name a station.
TYPED_KEY = re.compile(
    r"(?i)([?&](?:[\w-]*(?:api[_-]?key|token|secret|password)|key(?==[^&#{}]{16}))=)([^&#{}]+)"
)
# The whole text of a link, arrows apart; "Next show" and the like lead elsewhere.
NEXT_WORDS = re.compile(
    r"\W*(next( page)?|older( \w+)?|(page )?suivante?|weiter|nächste( seite)?|(página )?siguiente"
    r"|(pagina )?successiva|volgende( pagina)?|próxima( página)?)\W*",
    re.IGNORECASE,
)


def _link_in_json(body: Any, depth: int = 2) -> str | None:
    if not isinstance(body, dict):
        return None
    for key, value in body.items():
        link = value.get("href") if isinstance(value, dict) else value
        is_next = re.fullmatch(r"next_?(page)?_?(url|link)?", key, re.IGNORECASE)
        if is_next and isinstance(link, str) and re.match(r"https?://|[/?]", link):
            return link
    nested = (_link_in_json(value, depth - 1) for value in body.values() if depth)
    return next(filter(None, nested), None)


def _link_in_html(document: Document) -> str | None:
    links = parse_page(document).xpath("//a[@href] | //link[@href]")
    marked = [link for link in links if "next" in link.get("rel", "").lower().split()]
    worded = [link for link in links if NEXT_WORDS.fullmatch(text_of(link, " "))]
    targets = (link.get("href").strip() for link in marked + worded)
    return next((href for href in targets if not re.match(r"#|$|javascript:|mailto:", href)), None)


def next_link(reply: Reply) -> str | None:
    if header := re.search(r'<([^<>]+)>[^,<]*rel="?next\b', reply.headers.get("Link", "")):
        return header[1]
    with suppress(TryAgain):
        return _link_in_json(reply.json())
    return _link_in_html(whole(reply)) if b"href" in reply.data.lower() else None


class Site(Adapter):
    bounded = False

    def __init__(self, template: str, follow: bool = True, own_site: bool = False) -> None:
        self.template, self.follow, self.robots = template, follow, not own_site
        fields = dict(FIELD.findall(template))
        try:
            address = urlsplit(FIELD.sub("0", template))
        except ValueError as error:
            raise InputError(f"not a URL: {error}") from None
        self.name = re.sub(r"(?<=//)[^/@]*@", "", template, count=1)
        # Addresses that differ only in their keys may well be two stations.
        self.name = TYPED_KEY.sub(lambda key: f"{key[1]}KEY-{digest(key[2])[:4]}", self.name)
        if unknown := sorted(fields.keys() - FIELDS):
            known = ", ".join(sorted(FIELDS))
            raise InputError(f"{self.name}: no field {{{unknown[0]}}}; there are {known}")
        self.key = key_from("MINER_FETCH_KEY") if "key" in fields else ""
        self.keys = [self.key, unquote(address.password or "")]
        self.keys += [unquote(key) for _, key in TYPED_KEY.findall(template)]
        # One host may serve many stations, and one station's pages differ in their dates.
        self.station = FIELD_OR_DATE.sub("*", self.name.split("//", 1)[-1])
        self.numbered = bool(fields.keys() & {"page", "page0"})
        hourly = "hour" in fields or re.search(r"\{date:[^}]*%-?[HI]", template)
        daily = timedelta(days=1) if fields.keys() & DAY_FIELDS else None
        if hourly and not daily:
            raise InputError(f"{self.name}: {{hour}} needs a date too, such as {{date}}")
        self.window = timedelta(hours=1) if hourly else daily

    def request(self, start: datetime, end: datetime, page: int) -> Request:
        values = {"date": start, "year": start.year, "month": start.month, "day": start.day}
        values |= {"hour": start.hour, "epoch": int(start.timestamp())}
        values |= {"page": page, "page0": page - 1, "key": self.key}

        def fill(field: re.Match[str]) -> str:
            name, form = field.groups()
            try:
                text = format(values[name], form or ("%Y-%m-%d" if name == "date" else ""))
            except ValueError:
                raise InputError(
                    f"{field[0]}: write it as {{date:%Y%m%d}} or {{hour:02}}"
                ) from None
            return quote(text, safe="" if name == "key" else "/:")

        return Request(FIELD.sub(fill, self.template))

    def page(self, reply: Reply) -> Page:
        if self.numbered:
            return Page([whole(reply)], True)
        link = next_link(reply) if self.follow else None
        return Page([whole(reply)], link if link and self._is_same_list(reply, link) else None)

    def _is_same_list(self, reply: Reply, link: str) -> bool:
        """A link off the site is no next page; nor, on a dated page, is one to the next day."""
        here, there = reply.request.address, reply.request.follow(link).address
        if here.host != there.host:
            return False
        if self.window is None:
            return True
        first_page = re.sub(r"(/page/\d+)?/?$", "", here.path, count=1)
        dated = [name for name, value in parse_qsl(urlsplit(self.template).query) if "{" in value]
        same_query = all(there.params.get(name) == here.params.get(name) for name in dated)
        return same_query and (there.path + "/").startswith(first_page + "/")
