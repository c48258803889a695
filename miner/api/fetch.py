"""Grow a library from a service: choose the adapter, ask for what is missing, store it."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from miner.api.interface import public
from miner.api.parsing import parser_options
from miner.library import store
from miner.library.imports import Addition, checked
from miner.library.journal import Journal
from miner.library.robot import Robot, now_in
from miner.lists.clock import check_zone
from miner.lists.narrow import period
from miner.options import ReadOptions
from miner.sources import musicbrainz
from miner.sources.adapter import Adapter
from miner.sources.http import Client, Limits
from miner.sources.paging import Pager
from miner.sources.site import Site
from miner.sources.stations import Kexp, RadioFrance, Spinitron
from parsers.errors import InputError

Day = str | date | None


def _adapter(source: str, url: str | None, station: str | None, follow: bool) -> Adapter:
    name = source.lower()
    if name.startswith(("http://", "https://")):
        return Site(source, follow)
    if name == "kexp":
        return Kexp(url)
    if name == "spinitron":
        return Spinitron(station, url)
    if name == "musicbrainz":
        return musicbrainz.Compilations(url=url)
    if RadioFrance.NAMES.fullmatch(name):
        return RadioFrance(name, url)
    raise InputError(
        f"{source}: no such source; give kexp, fip (or another Radio France station), "
        "spinitron, musicbrainz, or a URL that starts with https://"
    )


def _days(since: Day, until: Day, today: date) -> tuple[date | None, date]:
    start, end = period("--since", since), period("--until", until)
    first = start.start_time.date() if start else None
    last = min(today, end.end_time.date()) if end else today
    if first and first > last:
        raise InputError(f"--since {since} is after {'today' if first > today else '--until'}")
    return first, last


@public
def fetch(
    source: str | Adapter,
    library: str | os.PathLike[str],
    *,
    since: Day = None,
    until: Day = None,
    artists: Sequence[str] = (),
    again: bool = False,
    follow: bool = True,
    contact: str | None = None,
    url: str | None = None,
    delay: float | None = None,
    limits: Limits | None = None,
    columns: Mapping[str, str] | None = None,
    select: Mapping[str, str] | None = None,
    encoding: str | None = None,
    kind: str | None = None,
    station: str | None = None,
    timezone: str | None = None,
    syntax: str | None = None,
) -> Addition:
    """Fetch a named source, a URL or your own adapter into a library; see docs/fetching.md."""
    path, result = Path(library), Addition()
    store.read_manifest(path)
    adapter = _adapter(source, url, station, follow) if isinstance(source, str) else source
    is_musicbrainz = isinstance(source, str) and source.lower() == "musicbrainz"
    if (since or until) and not adapter.window:
        raise InputError(f"{adapter.name}: has no dates, so --since and --until do not apply")
    if artists and not is_musicbrainz:
        raise InputError(f"{adapter.name}: --artist applies to musicbrainz only")
    timezone = timezone or adapter.timezone
    given = ReadOptions(columns, select, encoding, kind, station, timezone, syntax)
    options = checked(given)
    zone = check_zone(options["timezone"]) if "timezone" in options else None
    days = _days(since, until, now_in(zone).date())
    delay = adapter.delay if delay is None else delay
    client = Client(contact, delay=delay, keys=adapter.keys, robots=adapter.robots, limits=limits)
    with client:
        for each in musicbrainz.featuring(artists, client, url) if is_musicbrainz else [adapter]:
            pager = Pager(each, client, parser_options(given))
            journal = Journal(path, client.redact(each.name), options, result)
            robot = Robot(pager, journal, zone, again)
            if each.window:
                robot.fetch_days(each.window, *days)
            else:
                robot.fetch_pages(may_be_polled=kind != "set" and not is_musicbrainz)
    return result
