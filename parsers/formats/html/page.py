"""One page: its best rows, their dates, and the layout that tells one site from another."""

import warnings
import zlib
from contextlib import suppress
from itertools import pairwise

from bs4 import BeautifulSoup, Tag, UnicodeDammit, UnusualUsageWarning

from parsers.contract import UNNAMED, Document, Options, Sheet
from parsers.errors import InputError
from parsers.formats import json
from parsers.formats.html.cell_roles import to_tracks
from parsers.formats.html.page_date import add_dates, stated_date
from parsers.formats.html.rows import (
    FIELDS,
    Row,
    candidates,
    cells,
    field_of,
    strip_navigation,
    tidy,
)
from parsers.formats.html.scoring import evidence
from parsers.formats.html.selectors import selected
from parsers.limits import MIB
from parsers.stack import as_text
from parsers.tracks import Track, to_sheet

MAX_PAGE = 20 * MIB
_COLUMNS = (*FIELDS, "text", "track_number", "station")
_SOUGHT = "repeated rows with an artist and a title"


def _parse(document: Document) -> BeautifulSoup:
    if len(document.data) > MAX_PAGE:
        raise InputError(f"larger than the limit of {MAX_PAGE // MIB} MiB for a page")
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        # Unlike other text, a page may declare its encoding.
        text = UnicodeDammit(document.data, user_encodings=["utf-8"], is_html=True).unicode_markup
        return BeautifulSoup(text or "", "lxml")


def _one_block(rows: list[Row]) -> bool:
    return all(row[0].parent is rows[0][0].parent for row in rows)


def _best(page: BeautifulSoup) -> tuple[list[Row], list[Track], bool]:
    """The rows, their tracks, and whether the markup names the artist or the title."""
    best: tuple[list[Row], list[Track], bool] = [], [], False
    most = 0.0
    largest: list[str] = []
    verdicts: dict[int, bool] = {}
    # Blocks are judged alone first, so that a schedule is not joined to a playlist laid out alike.
    for rows in sorted(candidates(page), key=lambda rows: not _one_block(rows)):
        alone = _one_block(rows)
        rows = rows if alone else [row for row in rows if verdicts.get(id(row[0]), True)]
        if not rows:
            continue
        found = [cells(row) for row in rows]
        texts = [row[0].text for row in found if row]
        largest = max(largest, texts, key=len)

        tracks, named = to_tracks(found)
        numbered = rows[0][0].parent is not None and rows[0][0].parent.name == "ol"
        score = evidence(tracks, named, numbered)
        for row in rows if alone and len(texts) > 2 else ():
            verdicts[id(row[0])] = score > 0 or verdicts.get(id(row[0]), False)
        if score > most:
            most, best = score, (rows, tracks, bool(named & {"artist", "title"}))
    if not most:
        seen = ", ".join(repr(text[:30]) for text in largest[:3])
        found_instead = f"{len(largest)} rows such as {seen}" if len(largest) > 1 else "none"
        raise InputError(
            f"no tracks; looked for {_SOUGHT}, and found {found_instead}."
            " Name the parts with --select row=CSS --select artist=CSS --select title=CSS"
        )
    return best


def _layout(row: Row) -> str:
    element = row[0] if isinstance(row[0], Tag) else row[0].parent
    path = [each.name for each in (element, *element.parents)] if element else []
    path += [
        step
        for cell in cells(row)
        if cell.field in ("artist", "title")
        for step in cell.slot
        if step[:2] != "a."
    ][:1]
    return f"{zlib.crc32('/'.join(path).encode()):08x}"


def _page_artist(page: BeautifulSoup) -> str:
    """The one artist that an album's page names."""
    marked = (
        e for e in page.find_all(True) if field_of(e) == "artist" or e.get("itemprop") == "byArtist"
    )
    names = {tidy(element.get_text()).removeprefix("by ") for element in marked} - {""}
    return names.pop() if len(names) == 1 else ""


def _embedded(page: BeautifulSoup) -> Sheet | None:
    """The longest list of songs in the page's JSON-LD, or in the data for its scripts."""
    sheets = []
    for script in page.find_all("script", type=("application/ld+json", "application/json")):
        with suppress(InputError):
            sheets.append(json.songs_within(json.decoded(script.string or ""), Options()))
    return max(filter(None, sheets), key=lambda sheet: len(sheet["line"]), default=None)


def read_page(document: Document, options: Options) -> Sheet:
    """What the page shows, unless its data has the same songs and says more about them."""
    page = _parse(document)
    data = None if options.select else _embedded(page)
    if data is None or len(data["line"]) < 2:
        return _shown(document, page, options)
    with suppress(InputError):
        shown = _shown(document, page, options)
        titles = set(as_text(data.get("title", ""), len(data["line"])).to_pylist())
        rows = zip(shown["artist"], shown["title"], shown["text"], strict=True)
        if any(shown["time"]) or any(titles.isdisjoint(filter(None, row)) for row in rows):
            return shown
    return data


def _shown(document: Document, page: BeautifulSoup, options: Options) -> Sheet:
    stated = stated_date(page)
    if options.select:
        rows, tracks, named = *selected(page, options.select), True
    else:
        strip_navigation(page)
        rows, tracks, named = _best(page)
    kept = [n for n, track in enumerate(tracks) if any(map(track.get, ("artist", "title", "text")))]
    rows, tracks = [rows[n] for n in kept], [tracks[n] for n in kept]
    for number, track in enumerate(tracks, 1):
        track["line"] = number
    if tracks:
        add_dates(page, rows, tracks, stated)
    # "36 minutes ago" gives no time, but it does tell which way the page runs.
    ages = [track["age"] for track in tracks if "age" in track]
    if sum((after > before) - (after < before) for before, after in pairwise(ages)) > 0:
        tracks.reverse()
    sheet = to_sheet(document, tracks, _SOUGHT, _COLUMNS)
    is_album = all(
        track.get("duration") and not (track.get("artist") or track.get("time")) for track in tracks
    )
    if is_album and (artist := _page_artist(page)):
        sheet |= {"kind": "set", "album_artist": artist}
    return sheet | {"shape": _layout(rows[0]) + ("" if named else UNNAMED)}
