"""Search services: how each spells a query, and where its reply holds the count."""

import os
import re
from collections.abc import Sequence
from typing import Any, Protocol
from urllib.parse import quote

from miner.sources.http import LONGEST_CAUSE, Reply, Request, ServiceError, TryAgain, key_from
from miner.sources.pages.search import Search
from parsers.errors import InputError

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"


class Service(Protocol):
    identity: str  # tells its cached counts from another service's
    delay: float  # seconds between requests, unless the user says otherwise
    least_delay: float
    rest: float  # seconds to wait after a slow reply
    needs_contact: bool
    keys: Sequence[str]

    def request(self, phrases: Sequence[str], search: Search) -> Request | None:
        """None where the service cannot be asked this."""

    def read(self, reply: Reply) -> int | None:
        """None where the reply holds no count that can be trusted."""


def _quoted(phrase: str) -> str:
    """A literal phrase, without the characters that would end it or act within it."""
    return '"' + " ".join(re.sub(r'["“”„‟＂«»\\*]', " ", phrase).split()) + '"'


def _terms(phrases: Sequence[str], search: Search) -> list[str]:
    added = [word if re.fullmatch("[a-z]+", word) else _quoted(word) for word in search.keywords]
    return [*map(_quoted, phrases), *added]


def _count_at(reply: Any, path: Sequence[str]) -> int | None:
    for step in path:
        if isinstance(reply, list):
            reply = dict(enumerate(reply)).get(int(step)) if step.isdecimal() else None
        elif not isinstance(reply, dict):
            return None
        elif reply.get("error") or str(reply.get("status")).lower().startswith("error"):
            return None  # a failed search may still carry a total of 0
        else:
            reply = reply.get(step)
    digits = re.fullmatch(r"([0-9]{1,15})(\.0)?", str(reply).replace(",", ""))
    return int(digits[1]) if digits else None


class Wikipedia:
    """The search of Wikipedia, or of any MediaWiki site with CirrusSearch."""

    LONGEST_QUERY = 300
    PASSING_ERRORS = (
        *("maxlag", "ratelimited"),
        *("cirrussearch-too-busy-error", "cirrussearch-backend-error"),
    )
    keys: Sequence[str] = ()
    delay = 0.3  # 200 requests a minute
    rest = 5.0  # Wikimedia's robot policy
    needs_contact = True

    def __init__(self, address: str) -> None:
        self.identity = self.address = address
        self.least_delay = self.delay if ".wikipedia.org" in address.lower() else 0.0

    def request(self, phrases: Sequence[str], search: Search) -> Request | None:
        prefix = "intitle:" if search.in_title else ""
        query = " ".join(prefix + term for term in _terms(phrases, search))
        if len(query) > self.LONGEST_QUERY:
            return None
        what = {"action": "query", "list": "search", "srsearch": query, "srwhat": "text"}
        how = {"srinfo": "totalhits", "srprop": "", "srlimit": 1, "maxlag": 5}
        return Request(self.address, {**what, **how, "format": "json", "formatversion": 2})

    def read(self, reply: Reply) -> int | None:
        match reply.json():
            case {"error": {"code": code}} if code in self.PASSING_ERRORS:
                raise TryAgain(code)
            case {"error": error}:
                raise ServiceError(f"the search was refused: {str(error)[:LONGEST_CAUSE]}")
            case {"warnings": _}:
                return None  # a search that timed out gives a partial count
            case body:
                return _count_at(body, ("query", "searchinfo", "totalhits"))


class JsonService:
    """`{query}` in the template takes the query; `{A_NAME}` takes that environment variable."""

    PLACEHOLDER = re.compile(r"\$?\{(\w+)\}")
    delay, least_delay, rest = 1.0, 0.0, 0.0
    needs_contact = False

    def __init__(self, template: str, count_path: str) -> None:
        variables = set(self.PLACEHOLDER.findall(template))
        if "query" not in variables or not re.match(r"https?://[^/?{]+[/?]", template):
            raise InputError("--url must hold {query} after the host: https://host/find?q={query}")
        self.address, self.path = template, count_path.split(".")
        self.identity = f"{template} {count_path}"
        self._values = {name: key_from(name) for name in sorted(variables - {"query"})}
        self.keys: Sequence[str] = list(self._values.values())

    def request(self, phrases: Sequence[str], search: Search) -> Request:
        prefix = "allintitle: " if search.in_title else ""
        values = self._values | {"query": prefix + " ".join(_terms(phrases, search))}
        return Request(self.PLACEHOLDER.sub(lambda m: quote(values[m[1]], safe=""), self.address))

    def read(self, reply: Reply) -> int | None:
        match reply.json():
            case {"search_metadata": {"status": "Success"}, "error": str()}:
                return 0  # SerpApi's way to say that a search ran and found nothing
            case body:
                return _count_at(body, self.path)


def choose_service(url: str | None, count_path: str | None, wikipedia: str | None) -> Service:
    if url and count_path:
        return JsonService(url, count_path)
    if url or count_path:
        raise InputError("give --url and --count-path together, such as response.head.results")
    return Wikipedia(wikipedia or os.environ.get("MINER_WIKIPEDIA_URL") or WIKIPEDIA)
