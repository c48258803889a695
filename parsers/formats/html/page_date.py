"""The date that a page gives to the clock times in its rows."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise

from bs4 import BeautifulSoup, NavigableString, Tag

from parsers.formats.html.cell_roles import minutes
from parsers.formats.html.rows import Row, tidy
from parsers.shared.headings import find_date, possible_dates
from parsers.tracks import Track

_IN_ADDRESS = re.compile(r"(?<![\d-])((?:19|20)\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?!\d)")
_FORM_PARTS = (r"year|ann[eé]e|jahr", r"month|mois|monat", r"day|jour|tag")
_LONGEST_HEADING = 120


def _settled(page: BeautifulSoup, text: str) -> date | None:
    """The date in a text. 03/04/2024 is settled by the page's language, or left out."""
    dates = possible_dates(find_date(text))
    language = str(page.html.get("lang", "") if page.html else "").lower()
    if len(dates) > 1 and language in ("", "en"):
        return None
    return dates[-1 if language == "en-us" else 0] if dates else None


def _only_option(menu: Tag) -> Tag | None:
    options = menu.find_all("option")
    return options[0] if len(options) == 1 else None


def _claims(page: BeautifulSoup) -> Iterator[str]:
    for heading in page.find_all(("title", "h1"), limit=3):
        yield tidy(heading.get_text(" "))
    links = page.find_all("link", rel="canonical") + page.find_all("meta", property="og:url")
    for link in links + page.find_all("form"):
        if found := _IN_ADDRESS.search(
            str(link.get("href") or link.get("content") or link.get("action"))
        ):
            yield "-".join(found.groups())
    yield from (str(field.get("value", "")) for field in page.find_all("input", type="date"))
    menus = (page.find("select", attrs={"name": re.compile(part, re.I)}) for part in _FORM_PARTS)
    chosen = [menu.find("option", selected=True) or _only_option(menu) for menu in menus if menu]
    yield "-".join(str(option.get("value", "")) for option in chosen if option)


def stated_date(page: BeautifulSoup) -> date | None:
    """The date in the page's title, its own address or its search form."""
    return next(filter(None, (_settled(page, claim) for claim in _claims(page))), None)


def _headed_dates(page: BeautifulSoup, rows: list[Row]) -> list[date | None]:
    """For each row, the latest date written above it and outside the rows."""
    starts = {id(row[0]) for row in rows}
    inside = {
        id(node)
        for row in rows
        for top in row
        for node in (top, *(top.descendants if isinstance(top, Tag) else ()))
    }
    dates: list[date | None] = []
    latest = None
    for node in page.descendants:
        if id(node) in starts:
            dates.append(latest)
        is_heading = type(node) is NavigableString and id(node) not in inside
        if is_heading and 6 <= len(text := tidy(str(node))) <= _LONGEST_HEADING:
            latest = _settled(page, text) or latest
    return dates


def add_dates(
    page: BeautifulSoup, rows: list[Row], tracks: list[Track], stated: date | None
) -> None:
    clocks = [track["time"] for track in tracks if track.get("time")]
    if any(map(find_date, clocks)) or any(track.get("date") for track in tracks):
        return
    headed = _headed_dates(page, rows)
    if len(set(headed) - {None}) > 1:
        dates = headed
    elif clocks and (day := stated or headed[0]):
        # The date is the top row's. Lists are dated by their start, which may be the day before.
        steps = [after - before for before, after in pairwise(map(minutes, clocks))]
        past_midnight = any(step > 22 * 60 for step in steps)
        dates = [day - timedelta(past_midnight)] * len(tracks)
    else:
        return
    for track, when in zip(tracks, dates, strict=True):
        track["date"] = when.isoformat() if when else ""
