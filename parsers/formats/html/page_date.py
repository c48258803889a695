"""The date that a page gives to the clock times in its rows."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from urllib.parse import unquote

import numpy as np
from lxml import etree

from parsers.formats.html.elements import Element, text_of, tidy
from parsers.formats.html.rows import Row
from parsers.shared.headings import find_date, possible_dates
from parsers.tracks import Track
from parsers.values.clocks import clock_seconds, midnights_passed

_IN_ADDRESS = re.compile(r"(?<![\d-])((?:19|20)\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?!\d)")
_FORM_PARTS = (r"(?i)year|ann[eé]e|jahr", r"(?i)month|mois|monat", r"(?i)day|jour|tag")
_HAS_YEAR = re.compile(r"(?:19|20)\d\d").search
_LONGEST_HEADING = 120
_MAIN_HEADINGS = etree.XPath("(//title | //h1)[position() <= 3]")
# A form that leads to another site, such as a shop, says nothing about this page.
_OWN_ADDRESSES = etree.XPath(
    "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
    " | //form[not(ancestor::tr or ancestor::li)]/@action[not(contains(., '//'))]"
)


def _settled(page: Element, text: str) -> date | None:
    """The date in a text. 03/04/2024 is settled by the page's language, or left out."""
    dates = possible_dates(find_date(text)) if _HAS_YEAR(text) else []
    language = page.get("lang", "").lower()
    if not dates or (len(dates) > 1 and language in ("", "en")):
        return None
    day = dates[-1 if language == "en-us" else 0]
    return day if day <= date.today() + timedelta(1) else None  # Tomorrow has begun somewhere.


def _chosen(page: Element, part: str) -> str:
    menus = (menu for menu in page.iter("select") if re.search(part, menu.get("name", "")))
    for menu in menus:
        return "".join(menu.xpath("(.//option[@selected or last() = 1])[1]/@value"))
    return ""


def _claims(page: Element) -> Iterator[str]:
    yield from (text_of(heading, " ") for heading in _MAIN_HEADINGS(page))
    for address in _OWN_ADDRESSES(page):
        if found := _IN_ADDRESS.search(unquote(address)):
            yield "-".join(found.groups())
    yield from (field.get("value", "") for field in page.iterfind(".//input[@type='date']"))
    yield "-".join(_chosen(page, part) for part in _FORM_PARTS)


def stated_date(page: Element) -> date | None:
    """The date in the page's title, its own address or its search form."""
    return next(filter(None, (_settled(page, claim) for claim in _claims(page))), None)


def _headed_dates(page: Element, rows: list[Row]) -> list[date | None]:
    """For each row, the latest date written above it and outside the rows."""
    inside = {node for row in rows for node in row.nodes or [row.start]}
    dates: dict[Element, date | None] = dict.fromkeys(row.start for row in rows)
    latest = None
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if event == "start" and element in dates:
            dates[element] = latest
        if event == "start" and element in inside:
            walk.skip_subtree()
            continue
        text = element.text if event == "start" else element.tail
        if text and text not in inside and len(text := tidy(text)) <= _LONGEST_HEADING:
            latest = _settled(page, text) or latest
    return [dates[row.start] for row in rows]


def add_dates(page: Element, rows: list[Row], tracks: list[Track], stated: date | None) -> None:
    clocks = [track["time"] for track in tracks if track.get("time")]
    if any(map(find_date, filter(_HAS_YEAR, clocks))) or any("date" in track for track in tracks):
        return
    headed = _headed_dates(page, rows)
    if len(set(headed) - {None}) > 1:
        dates = headed
    elif clocks and (day := stated or headed[0]):
        # The date is the top row's. Lists are dated by their start, which may be the day before.
        days_back = -midnights_passed(np.array([clock_seconds(c) for c in clocks])).min()
        dates = [day - timedelta(int(days_back))] * len(tracks)
    else:
        return
    for track, when in zip(tracks, dates, strict=True):
        track["date"] = when.isoformat() if when else ""
