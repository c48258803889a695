"""The one HTTP layer: polite, bounded in time and size, and careful with keys."""

import json
import logging
import os
import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from email.utils import mktime_tz, parsedate_tz
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx
from protego import Protego

from miner.sources.allowance import Allowance
from miner.sources.redaction import Redactor
from parsers.errors import InputError

PRODUCT = "playlist-miner"
MOST_REDIRECTS = 5
LONGEST_CAUSE = 200  # characters of a service's own message that are shown
PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504})
KEEPING_THE_BODY, NOT_ALLOWED = (307, 308), (401, 403)
REPLY_TIMEOUTS = 4  # A whole reply may take this many times the longest silence.
SLOW_REPLY = 1  # second
_AGENT_LINE = re.compile(r"(?im)^[ \t]*user[- ]?agent[ \t]*:[ \t]*([\w*-]*).*")

Result = TypeVar("Result")
_trust = cache(httpx.create_ssl_context)  # loading the certificates is slow


class ServiceError(InputError):
    """A service refused or kept failing. `status` is that of its refusal, if it made one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TryAgain(Exception):
    """A failure that may pass. Raise it while reading a reply whose body reports one."""


@dataclass(frozen=True)
class Limits:
    attempts: int = 5
    timeout: float = 30  # seconds of silence
    backoff: float = 2  # seconds before the second attempt, doubled for each further one
    longest_wait: float = 300  # a service that asks for more patience ends the run
    reply_bytes: int = 32 * 2**20


def _parsed(url: str) -> httpx.URL:
    try:
        return httpx.URL(url)
    except (httpx.InvalidURL, UnicodeError):
        raise ServiceError("an address is malformed; check the URL's host and port") from None


@dataclass(frozen=True)
class Request:
    """A GET, or a POST where there is a JSON `body`. `params` join those already in `url`."""

    url: str
    params: Mapping[str, Any] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    body: Any = None

    @cached_property
    def address(self) -> httpx.URL:
        url = _parsed(self.url)
        return url.copy_merge_params(self.params) if self.params else url

    def follow(self, link: str) -> "Request":
        """The request for a link, which may be relative, in this request's reply."""
        return Request(
            str(self.address.join(_parsed(link)).copy_with(fragment=None)), headers=self.headers
        )


@dataclass(frozen=True)
class Reply:
    request: Request  # the one that was answered, after any redirects
    headers: httpx.Headers
    data: bytes

    def json(self) -> Any:
        try:
            return json.loads(self.data)
        except (ValueError, RecursionError):
            raise TryAgain("the reply is not JSON") from None


def key_from(variable: str, how_to_get: str = "") -> str:
    """A key from the environment, which is the only place that keys come from."""
    key = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[ -~]+", key):
        raise InputError(f"set {variable} to your key{how_to_get and '; ' + how_to_get}")
    return key


def _robots_rules(text: str) -> Protego:
    """Product tokens match whole (RFC 9309), while Protego would take "playlist" for us."""

    def whole_token(line: re.Match[str]) -> str:
        token = line[1].lower()
        return f"User-agent: {token if token in (PRODUCT, '*') else 'another'}"

    return Protego.parse(_AGENT_LINE.sub(whole_token, "\n".join(text.splitlines())))


def _seconds_asked(retry_after: str) -> float:
    """Retry-After holds seconds or a date."""
    if moment := parsedate_tz(retry_after):
        return mktime_tz(moment) - time.time()
    return float(retry_after) if re.fullmatch(r"\d+(\.\d+)?", retry_after) else 0


class Client:
    """Talks to one service: the host of its first request, which alone is sent headers and keys.

    `contact` (else MINER_CONTACT) goes into the User-Agent. `delay` is the pause between requests.
    `keys` are the secrets in use: they are blanked in messages and never sent to another host.
    `rest` is the pause after a slow reply. Every request, retries too, is taken from `allowance`.
    """

    def __init__(
        self,
        contact: str | None = None,
        *,
        delay: float = 1,
        keys: Iterable[str] = (),
        robots: bool = False,
        limits: Limits | None = None,
        rest: float = 0,
        allowance: Allowance | None = None,
    ) -> None:
        self.contact = " ".join((contact or os.environ.get("MINER_CONTACT", "")).split())
        self.delay, self.robots, self.limits = delay, robots, limits or Limits()
        self.requests = 0
        self._keys = [key for key in keys if key]
        self.redactor = Redactor(self._keys)
        self._rest, self._allowance, self._was_slow = rest, allowance, False
        self._home: httpx.URL | None = None
        self._rules: dict[httpx.URL, Protego] = {}
        self._last_reply = float("-inf")
        self._asked_to_wait = 0.0
        agent = f"{PRODUCT}/{version(PRODUCT)}"
        if self.contact:
            agent += f" ( {quote(self.contact, safe=' @:/+?=&#%,;<>')} )"
        try:
            self._http = httpx.Client(
                headers={"User-Agent": agent}, timeout=self.limits.timeout, verify=_trust()
            )
        except (ValueError, httpx.InvalidURL):  # Its message would show the proxy's password.
            raise InputError(
                "the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY must be an address that "
                "starts with http://, https:// or socks5://"
            ) from None
        logging.getLogger("httpx").addFilter(self._redact_record)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("httpx").removeFilter(self._redact_record)
        self._http.close()

    def belongs_to(self, request: Request) -> None:
        """Settle which host is the service, before a link to some other one is asked for."""
        self._home = self._home or request.address

    def _is_home(self, url: httpx.URL) -> bool:
        home = self._home or url
        origins = (home.scheme, home.port), (url.scheme, url.port)
        upgraded = origins == (("http", None), ("https", None))
        return home.host == url.host and (upgraded or origins[0] == origins[1])

    def redact(self, text: str) -> str:
        return self.redactor.message(text)

    def _redact_record(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.redact(record.getMessage()), ()
        return True

    def _failure(self, request: Request, cause: object, status: int | None = None) -> ServiceError:
        return ServiceError(self.redact(f"{request.url.split('?')[0]}: {cause}"), status)

    def ask(self, request: Request, read: Callable[[Reply], Result]) -> Result:
        """`read` of the reply. It may raise TryAgain, or ServiceError to give up at once."""
        return self._ask(request, read, self.robots)

    def _ask(self, request: Request, read: Callable[[Reply], Result], robots: bool) -> Result:
        attempt = 0
        while True:
            self._asked_to_wait = 0
            try:
                reply = self._follow_redirects(request, robots)
                try:
                    return read(reply)
                except ServiceError as error:
                    raise self._failure(request, error, error.status) from None
            except (httpx.InvalidURL, httpx.UnsupportedProtocol):
                raise self._failure(request, "not an http:// or https:// address") from None
            except (TryAgain, httpx.RequestError) as error:
                cause = str(error) or type(error).__name__
            attempt += 1
            if self._asked_to_wait > self.limits.longest_wait:
                raise self._failure(request, f"{cause}; try again in {self._asked_to_wait:.0f} s")
            if attempt >= self.limits.attempts:
                raise self._failure(request, f"{cause}, after {attempt} attempts; try again later")
            time.sleep(max(self._asked_to_wait, self.limits.backoff * 2 ** (attempt - 1)))

    def _follow_redirects(self, request: Request, robots: bool) -> Reply:
        for _ in range(MOST_REDIRECTS + 1):
            self.belongs_to(request)
            if not self._is_home(request.address):
                sent = f"{request.address} {json.dumps(request.body)}"
                if self.redact(sent) != sent:
                    raise self._failure(request, "not asked: the key would go to another host")
                request = replace(request, headers={})
            delay = max(self.delay, self._robots_delay(request) if robots else 0)
            response, data = self._send(request, delay)
            status = response.status_code
            if response.has_redirect_location:
                body = request.body if status in KEEPING_THE_BODY else None
                request = replace(request.follow(response.headers["Location"]), body=body)
            elif status in PASSING_STATUSES:
                raise TryAgain(f"HTTP {status} {response.reason_phrase}")
            elif response.is_success:
                return Reply(request, response.headers, data)
            else:
                remedy = "the key" if status in NOT_ALLOWED and self._keys else "the address"
                cause = f"HTTP {status} {response.reason_phrase}; check {remedy}"
                raise self._failure(request, cause, status)
        raise self._failure(request, f"more than {MOST_REDIRECTS} redirects")

    def _send(self, request: Request, delay: float) -> tuple[httpx.Response, bytes]:
        pause = max(delay, self._rest if self._was_slow else 0)
        time.sleep(max(0, self._last_reply + pause - time.monotonic()))
        if self._allowance:
            self._allowance.spend()
        self.requests += 1
        sent = time.monotonic()
        deadline = sent + REPLY_TIMEOUTS * self.limits.timeout
        method = "GET" if request.body is None else "POST"
        data = bytearray()
        try:
            with self._http.stream(
                method, request.address, headers=request.headers, json=request.body
            ) as response:
                self._asked_to_wait = _seconds_asked(response.headers.get("Retry-After", ""))
                if response.headers.get("Content-Type", "").startswith(("audio/", "video/")):
                    raise self._failure(request, "this is a stream; give the page that lists it")
                for chunk in response.iter_bytes():
                    data += chunk
                    if len(data) > self.limits.reply_bytes:
                        cause = f"the reply is over the limit of {self.limits.reply_bytes:,} bytes"
                        raise self._failure(request, cause)
                    if time.monotonic() > deadline:
                        raise TryAgain("the reply never ended")
        finally:
            self._last_reply = time.monotonic()
            self._was_slow = self._last_reply - sent > SLOW_REPLY
        return response, bytes(data)

    def _robots_delay(self, request: Request) -> float:
        """The site's Crawl-delay, if its robots.txt (RFC 9309) allows the request at all."""
        site = request.address.join("/robots.txt")
        if site not in self._rules:
            try:
                data = self._ask(Request(str(site)), lambda reply: reply.data, robots=False)
            except ServiceError as error:
                if not httpx.codes.is_client_error(error.status or 0):
                    raise
                data = b""
            self._rules[site] = _robots_rules(data.decode("utf-8-sig", "replace"))
        if not self._rules[site].can_fetch(str(request.address), PRODUCT):
            cause = "the site's robots.txt forbids fetching this page"
            raise self._failure(request, f"{cause}; if the site is yours, give --own-site")
        delay = self._rules[site].crawl_delay(PRODUCT) or 0
        if delay > self.limits.longest_wait:
            raise self._failure(request, f"robots.txt asks for {delay:.0f} s between requests")
        return delay
