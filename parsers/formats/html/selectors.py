"""Rows and fields by the CSS selectors that a user gives with --select."""

import re
from collections import Counter
from collections.abc import Sequence

from cssselect import HTMLTranslator, SelectorError
from lxml import etree

from parsers.contract import Options
from parsers.errors import InputError
from parsers.formats.html.cell_roles import layout_of
from parsers.formats.html.elements import Element, text_of, tidy
from parsers.formats.html.markup_names import SHOWN_FIELDS
from parsers.formats.html.pieces import cells_of
from parsers.formats.html.row_tracks import tracks_of
from parsers.formats.html.rows import Row, whole_row
from parsers.tracks import Track

SELECTABLE = ("row", "text", *SHOWN_FIELDS, "station")
_ATTRIBUTE = re.compile(r"@([\w-]+)$")


def _matcher(field: str, selector: str) -> etree.XPath:
    try:
        return etree.XPath(HTMLTranslator().css_to_xpath(_ATTRIBUTE.sub("", selector) or ":scope"))
    except (SelectorError, etree.XPathError, ValueError):
        raise InputError(f"--select {field}={selector}: not a CSS selector") from None


def _first_in_each(
    page: Element, rows: Sequence[Element], field: str, selector: str
) -> list[Element]:
    matches = _matcher(field, selector)
    if selector.startswith(("@", ":scope")):
        return [next(iter(matches(row)), None) for row in rows]
    # A selector may begin above the row, as in ".log .artist", so it is matched on the whole page.
    first: dict[Element, Element] = {}
    for element in matches(page):
        for holder in element.iterancestors():
            first.setdefault(holder, element)
        first.setdefault(element, element)
    return [first.get(row) for row in rows]


def _values(page: Element, rows: Sequence[Element], field: str, selector: str) -> list[str]:
    attribute = _ATTRIBUTE.search(selector)
    values = [
        "" if found is None else tidy(found.get(attribute[1], "")) if attribute else text_of(found)
        for found in _first_in_each(page, rows, field, selector)
    ]
    if not any(values):
        raise InputError(f"--select {field}={selector} matches no text in the rows")
    return values


def _rows_around(elements: list[Element]) -> list[Element]:
    """For each element, the largest part of the page that holds no other."""
    holds = Counter(parent for element in elements for parent in element.iterancestors())
    return [[each, *(up for up in each.iterancestors() if holds[up] == 1)][-1] for each in elements]


def _overruled(track: Track, chosen: Track) -> Track:
    """The inferred fields, but for the names that the selected ones replace."""
    if "text" in chosen:
        track = {field: text for field, text in track.items() if field not in ("artist", "title")}
    elif "artist" in chosen or "title" in chosen:
        line = track.pop("text", "")
        if "artist" in chosen:
            track.setdefault("title", line)
    return track | chosen


def selected(page: Element, options: Options) -> tuple[list[Row], list[Track]]:
    """Fields that are not selected are inferred within the rows."""
    select = options.select
    for field in select.keys() - SELECTABLE:
        raise InputError(f"--select {field}: no such field; choose from {', '.join(SELECTABLE)}")
    lead = min(select, key=SELECTABLE.index)
    elements = _matcher(lead, select[lead])(page)
    if not elements:
        raise InputError(f"--select {lead}={select[lead]} matches nothing in the page")
    elements = elements if lead == "row" else _rows_around(elements)
    rows = [whole_row(element) for element in elements]
    layout = layout_of([cells_of(row) for row in rows], options.vocabulary)
    chosen = {f: _values(page, elements, f, css) for f, css in select.items() if f != "row"}
    return rows, [
        _overruled(track, {field: values[number] for field, values in chosen.items()})
        for number, track in enumerate(tracks_of(layout, next(layout.namings())))
    ]
