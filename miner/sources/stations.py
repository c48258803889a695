"""The stations with a documented interface: KEXP, Radio France's, and those on Spinitron."""

import re
from datetime import UTC, datetime, timedelta

from miner.sources.adapter import Adapter, Page, WindowTooFull, listed, whole
from miner.sources.http import LONGEST_CAUSE, Reply, Request, ServiceError, key_from
from parsers.errors import InputError

PAGE_SIZE = 200
# No service says whether its bounds are inclusive; a play outside the window is dropped later.
MARGIN = timedelta(seconds=1)


def _utc(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Kexp(Adapter):
    name, station, timezone = "kexp", "KEXP", "America/Los_Angeles"

    def __init__(self, url: str | None = None) -> None:
        self.url = (url or "https://api.kexp.org").rstrip("/") + "/v2/plays/"

    def request(self, start: datetime, end: datetime, page: int) -> Request:
        span = {"airdate_after": _utc(start - MARGIN), "airdate_before": _utc(end)}
        return Request(self.url, span | {"ordering": "airdate", "limit": PAGE_SIZE})

    def page(self, reply: Reply) -> Page:
        body = reply.json()
        plays = listed(body, "results")
        has_songs = any(play.get("song") or play.get("artist") for play in plays)
        return Page([whole(reply)] if has_songs else [], bool(plays) and body.get("next"))


class RadioFrance(Adapter):
    NAMES = re.compile(r"(fip|france|mouv)[a-z0-9_-]*")
    QUERY = """{ grid(start: %d, end: %d, station: %s, includeTracks: true) {
        ... on TrackStep { id start end track { title mainArtists performers albumTitle } } } }"""
    MOST_STEPS = 100  # in one reply
    timezone, window = "Europe/Paris", timedelta(hours=4)
    requests_a_day = 1000
    terms = (
        "Radio France's terms are reported to forbid storing its data and using it commercially "
        "(articles 5.3 and 9.1); read them at developers.radiofrance.fr before you keep a library"
    )

    def __init__(self, name: str = "fip", url: str | None = None) -> None:
        if not self.NAMES.fullmatch(name):
            raise InputError(f"{name}: not a Radio France station, such as fip or fip-jazz")
        self.name = name.replace("-", "_")
        self.station = self.name.upper()
        self.url = (url or "https://openapi.radiofrance.fr").rstrip("/") + "/v1/graphql"
        self.keys = [key_from("RADIOFRANCE_KEY", "developers.radiofrance.fr issues them")]

    def request(self, start: datetime, end: datetime, page: int) -> Request:
        query = self.QUERY % ((start - MARGIN).timestamp(), end.timestamp(), self.station)
        return Request(self.url, headers={"x-token": self.keys[0]}, body={"query": query})

    def page(self, reply: Reply) -> Page:
        body = reply.json()
        if isinstance(body, dict) and body.get("errors"):
            causes = "; ".join(str(error.get("message")) for error in listed(body, "errors"))
            raise ServiceError(f"the service answers: {causes[:LONGEST_CAUSE]}")
        steps = listed(body, "data", "grid")
        if len(steps) >= self.MOST_STEPS:
            raise WindowTooFull
        has_songs = any(step.get("track") for step in steps)
        return Page([whole(reply)] if has_songs else [])


class Spinitron(Adapter):
    name = "spinitron"

    def __init__(self, station: str | None, url: str | None = None) -> None:
        if not station:
            raise InputError("spinitron: its replies name no station; give yours with --station")
        self.station = station
        self.url = (url or "https://spinitron.com").rstrip("/") + "/api/spins"
        self.keys = [key_from("SPINITRON_KEY", "your station's administrator has it")]

    def request(self, start: datetime, end: datetime, page: int) -> Request:
        params = {"start": _utc(start - MARGIN), "end": _utc(end), "count": PAGE_SIZE, "page": page}
        return Request(self.url, params, {"Authorization": f"Bearer {self.keys[0]}"})

    def page(self, reply: Reply) -> Page:
        body = reply.json()
        if not listed(body, "items"):
            return Page([])
        meta = body.get("_meta") or {}
        # The live service gives `false` for pageCount; then only an empty page is the end.
        is_last = meta.get("pageCount") and meta.get("currentPage", 0) >= meta["pageCount"]
        return Page([whole(reply)], not is_last)
