"""Rows and fields by the CSS selectors that a user gives with --select."""

import re
from collections.abc import Mapping

from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

from parsers.errors import InputError
from parsers.formats.html.cell_roles import to_tracks
from parsers.formats.html.rows import FIELDS, Row, cells, tidy
from parsers.tracks import Track

SELECTABLE = ("row", "text", *FIELDS, "station")


def _matches(within: Tag, field: str, selector: str) -> list[Tag]:
    try:
        return list(within.select(re.sub(r"@[\w-]+$", "", selector) or ":scope"))
    except (SelectorSyntaxError, NotImplementedError):
        raise InputError(f"--select {field}={selector}: not a CSS selector") from None


def _value(row: Tag, field: str, selector: str) -> str:
    attribute = re.search(r"@([\w-]+)$", selector)
    found = [row] if selector.startswith("@") else _matches(row, field, selector)
    if not found:
        return ""
    return tidy(str(found[0].get(attribute[1], "")) if attribute else found[0].get_text())


def _rows_around(elements: list[Tag]) -> list[Tag]:
    """For each element, the largest part of the page that holds no other."""
    holds: dict[int, int] = {}
    for parent in (parent for element in elements for parent in element.parents):
        holds[id(parent)] = holds.get(id(parent), 0) + 1
    return [[each, *(up for up in each.parents if holds[id(up)] == 1)][-1] for each in elements]


def selected(page: BeautifulSoup, select: Mapping[str, str]) -> tuple[list[Row], list[Track]]:
    """Fields that are not selected are inferred within the rows."""
    for field in select.keys() - SELECTABLE:
        raise InputError(f"--select {field}: no such field; choose from {', '.join(SELECTABLE)}")
    lead = min(select, key=SELECTABLE.index)
    elements = _matches(page, lead, select[lead])
    if not elements:
        raise InputError(f"--select {lead}={select[lead]} matches nothing in the page")
    elements = elements if lead == "row" else _rows_around(elements)
    tracks, _ = to_tracks([cells([element]) for element in elements])
    replaced = {"artist", "title"} if "text" in select else set()
    for field in select.keys() - {"row"}:
        values = [_value(element, field, select[field]) for element in elements]
        if not any(values):
            raise InputError(f"--select {field}={select[field]} matches no text in the rows")
        for track, value in zip(tracks, values, strict=True):
            if field == "artist" and "text" in track and "text" not in select:
                track["title"] = track.pop("text") if "title" not in track else track["title"]
            if field in ("artist", "title"):
                track.pop("text", None)
            track[field] = value
    for track in tracks:
        for field in replaced - select.keys():
            track.pop(field, None)
    return [[element] for element in elements], tracks
