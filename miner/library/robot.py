"""Ask an adapter for what a library lacks; a stop at any point loses and doubles nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

import pandas as pd

from miner.core.progress import bar
from miner.library.journal import Journal
from miner.sources import timing
from miner.sources.adapter import WindowTooFull
from miner.sources.http import ServiceError
from miner.sources.paging import FIRST, EmptyPage, Leaf, Pager, Turn

FIRST_DAYS = 7
# Presenters log some plays late, so a window is asked for again until this long after its end.
SETTLING = timedelta(hours=1)
MOST_EMPTY_WINDOWS = 50
# No station fills a reply in less, so the service is ignoring the span.
SHORTEST_WINDOW = 600  # seconds


def now_in(zone: tzinfo | None) -> datetime:
    return datetime.now().astimezone(zone)


def windows(
    step: timedelta, first: date, last: date, zone: tzinfo | None
) -> Iterator[tuple[datetime, datetime]]:
    """Steps by the station's clock, so a day is the station's day even when the clocks change."""
    wall, now = datetime.combine(first, time(), zone), now_in(zone)
    while wall.date() <= last and wall.timestamp() <= now.timestamp():
        start, end = (datetime.fromtimestamp(t.timestamp(), UTC) for t in (wall, wall + step))
        if end > start:
            yield start.astimezone(zone), end.astimezone(zone)
        wall += step


class _Bookmark:
    """How far a source without dates has been read. `place` is the part that the library keeps."""

    def __init__(self, place: dict[str, Any], may_be_polled: bool, now: datetime) -> None:
        self.place, self.may_be_polled, self.now = place, may_be_polled, now
        self.seen, self.digests = place.get("seen", {}), set(place.get("pages", []))
        self.near = pd.Timestamp(place.get("near"))  # the middle time of the last page
        self.caught_up = False  # with what an earlier fetch stored

    def _unseen(self, leaf: Leaf, is_polled: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The rows that the last poll did not show, and all that the page shows; both dated."""
        now = self.now
        rows = shown = timing.aired(leaf.rows, now)
        if is_polled or (self.may_be_polled and shown.played_at.notna().any()):
            rows = timing.unseen(shown, self.seen, now)
        if is_polled:
            self.place["seen"] = self.seen | timing.fingerprints(shown)
            return timing.dated_before(rows, now), timing.dated_before(shown, now)
        if self.may_be_polled and pd.notna(self.near):
            return timing.dated_near(rows, self.near), timing.dated_near(shown, self.near)
        return rows, shown

    def take(self, leaf: Leaf) -> tuple[pd.DataFrame, Turn | None]:
        """The page's rows that are to be stored, and the page to go on to."""
        is_polled, following = self.may_be_polled and leaf.turn == FIRST, leaf.next
        rows, shown = self._unseen(leaf, is_polled)
        middle = shown.played_at.median()
        if self.caught_up and middle < self.near:
            rows, following = rows[:0], None  # the pages lead back past the last poll
        elif not is_polled and leaf.digest in self.digests:
            rows = rows[:0]
        elif not is_polled:
            self.place["pages"] = [*self.place.get("pages", []), leaf.digest]
        self.caught_up |= len(rows) < len(shown)
        self.near = middle
        return rows, following

    def resume_at(self, turn: Turn | None) -> None:
        self.place |= {"next": turn or None, "near": str(self.near) if turn else None}


@dataclass(frozen=True)
class Robot:
    pager: Pager
    journal: Journal
    zone: tzinfo | None
    again: bool

    def _on_air(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Plays belong to the adapter's station, unless they or the user name another."""
        if "station" in self.journal.options or rows.played_at.isna().all():
            return rows
        station = self.pager.adapter.station or self.journal.name
        return rows.assign(station=rows.station.astype("str").replace("", station))

    def _missing(
        self, step: timedelta, first: date | None, last: date
    ) -> list[tuple[datetime, datetime]]:
        covered = self.journal.covered()
        if first is None:
            stopped = datetime.fromtimestamp(covered[-1][1], self.zone).date() if covered else None
            first = stopped if stopped and stopped <= last else last - timedelta(FIRST_DAYS - 1)
        return [
            (start, end)
            for start, end in windows(step, first, last, self.zone)
            if self.again
            or not any(a <= start.timestamp() and end.timestamp() <= b for a, b in covered)
        ]

    def _pages(self, start: datetime, end: datetime) -> Iterator[pd.DataFrame]:
        """The rows of one window, asked for by halves where the service cuts its reply short."""
        adapter, first, last = self.pager.adapter, int(start.timestamp()), int(end.timestamp())
        try:
            for leaf in self.pager.leaves(start, end):
                rows = timing.dated_within(leaf.rows, start, end)
                yield timing.inside(rows, first, last) if adapter.bounded else rows
        except WindowTooFull:
            if last - first < SHORTEST_WINDOW:
                cause = f"every reply for {start:%Y-%m-%d %H:%M} is cut short; try again later"
                raise ServiceError(f"{adapter.name}: {cause}") from None
            middle = datetime.fromtimestamp((first + last) // 2, UTC).astimezone(self.zone)
            yield from self._pages(start, middle)
            yield from self._pages(middle, end)

    def fetch_days(self, step: timedelta, first: date | None, last: date) -> None:
        """Each window is stored whole, so a resumed fetch asks just what an unbroken one does."""
        result, failures = self.journal.result, 0
        for start, end in bar(self._missing(step, first, last), "Fetching"):
            pages, span = [], (int(start.timestamp()), int(end.timestamp()))
            now = now_in(self.zone)
            complete = span[1] <= (now - SETTLING).timestamp()
            try:
                for page in self._pages(start, end):
                    pages.append(page)  # One by one, so that those before a failure are kept.
            except EmptyPage as error:
                if complete:
                    result.problems.append(str(error))
                complete, failures = False, failures + 1
            if pages:
                rows = timing.aired(pd.concat(pages, ignore_index=True), now)
                if len(rows) or complete:
                    self.journal.commit(self._on_air(rows), covered=span if complete else None)
            if failures == MOST_EMPTY_WINDOWS and not result.rows:
                result.problems.append(f"stopped at {start:%Y-%m-%d}: no page so far had tracks")
                return

    def fetch_pages(self, may_be_polled: bool) -> None:
        """Store page after page. A page of recent plays is compared with its last sight."""
        now = now_in(self.zone)
        mark = _Bookmark({} if self.again else self.journal.place(), may_be_polled, now)
        for leaf in bar(self.pager.leaves(now, now, mark.place.get("next") or FIRST), "Fetching"):
            before = dict(mark.place)
            rows, following = mark.take(leaf)
            # A link that holds a key is never stored.
            is_safe = self.pager.client.redact(str(following)) == str(following)
            mark.resume_at(following if is_safe else None)
            if len(rows) or mark.place != before:
                self.journal.commit(self._on_air(rows), place=mark.place)
            if not following:
                return
