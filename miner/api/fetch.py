"""Grow a library from a service: choose the adapter, ask for what is missing, store it."""

import os
import warnings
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
from miner.options import Location, ReadOptions
from miner.sources import musicbrainz
from miner.sources.adapter import Adapter
from miner.sources.allowance import Allowance, AllowanceSpent
from miner.sources.http import Client, Limits
from miner.sources.paging import Pager
from miner.sources.site import Site
from miner.sources.stations import Kexp, RadioFrance, Spinitron
from parsers.errors import InputError
from parsers.vocabulary.words import Vocabulary

Day = str | date | None


def _adapter(
    source: str | Adapter, url: str | None, station: str | None, follow: bool, own_site: bool
) -> Adapter:
    is_site = isinstance(source, str) and source.lower().startswith(("http://", "https://"))
    if not is_site and (own_site or not follow):
        raise InputError(f"{'--own-site' if own_site else '--no-follow'} applies to a URL only")
    if url and (is_site or not isinstance(source, str)):
        raise InputError("--url applies to a named source only, such as kexp")
    if not isinstance(source, str):
        return source
    return Site(source, follow, own_site) if is_site else _named(source, url, station)


def _named(source: str, url: str | None, station: str | None) -> Adapter:
    name = source.lower()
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


def _client(
    adapter: Adapter, contact: str | None, delay: float | None, limits: Limits | None
) -> Client:
    most = adapter.requests_a_day
    return Client(
        contact,
        delay=adapter.delay if delay is None else delay,
        keys=adapter.keys,
        robots=adapter.robots,
        limits=limits,
        allowance=Allowance(most, *(adapter.keys or [adapter.name])) if most else None,
    )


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
    own_site: bool = False,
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
    vocabulary: Vocabulary | Location | None = None,
    reference: bool | Location | Sequence[bool | Location] | None = None,
) -> Addition:
    """Fetch a named source, a URL or your own adapter into a library.

    Args:
        source: "kexp", "fip" or another Radio France station, "spinitron", "musicbrainz", a URL
            that may hold {date}, {hour} and {page}, or an Adapter.
        library: The library's folder; it is made if need be.
        since: The first day. By default, where the last fetch stopped, or a week ago.
        until: The last day. By default, today.
        artists: For MusicBrainz: only compilations with these artists, by name or id.
        again: Ask also for what has been fetched before.
        follow: Follow a site's next-page links.
        own_site: The site is yours, so its robots.txt is not meant for you.
        contact: Your e-mail address or URL, for the service. The default is MINER_CONTACT.
        url: Another address for a named source, such as a mirror.
        delay: Seconds between requests.
        limits: Retries, timeouts and the size of a reply.
        columns: Which key or column holds a field, as {"artist": "performer"}.
        select: CSS selectors for a page's row, artist, title or time.
        encoding: The encoding of the replies, such as cp1251.
        kind: "sequence" relates neighbours; "set", all members of a list.
        station: The station of rows that name none.
        timezone: The station's zone, in which its days begin.
        syntax: How lines are split: "{title} / {artist}".
        vocabulary: A Vocabulary, or a file of words to add to the built-in one.
        reference: False reads the replies without the built-in artists; a file adds its own.

    Returns:
        The import's id, its number of rows, and a line for each page that could not be fetched.
    """
    path, result = Path(library), Addition()
    store.read_manifest(path)
    adapter = _adapter(source, url, station, follow, own_site)
    is_musicbrainz = isinstance(source, str) and source.lower() == "musicbrainz"
    if (since or until) and not adapter.window:
        raise InputError(f"{adapter.name}: has no dates, so --since and --until do not apply")
    if artists and not is_musicbrainz:
        raise InputError(f"{adapter.name}: --artist applies to musicbrainz only")
    timezone = timezone or adapter.timezone
    given = ReadOptions(
        columns,
        select,
        encoding,
        kind,
        station,
        timezone,
        syntax,
        vocabulary=vocabulary,
        reference=reference,
    )
    options = checked(given)
    zone = check_zone(options["timezone"]) if "timezone" in options else None
    days = _days(since, until, now_in(zone).date())
    if adapter.terms:
        warnings.warn(adapter.terms, stacklevel=3)
    with _client(adapter, contact, delay, limits) as client:
        for each in musicbrainz.featuring(artists, client, url) if is_musicbrainz else [adapter]:
            pager = Pager(each, client, parser_options(given))
            journal = Journal(path, client.redact(each.name), options, result)
            robot = Robot(pager, journal, zone, again)
            try:
                if each.window:
                    robot.fetch_days(each.window, *days)
                else:
                    robot.fetch_pages(may_be_polled=kind != "set" and not is_musicbrainz)
            except AllowanceSpent as pause:
                result.problems.append(f"{journal.name}: {pause}")
    return result
