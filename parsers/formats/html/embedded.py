"""The data in a page: JSON-LD, microdata, and the JSON that scripts and attributes hold."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any

from lxml import etree

from parsers.formats.html.elements import Element, text_of
from parsers.shared.json_values import DECODER, STRING, script_as_json
from parsers.table.nested import holds_tracks
from parsers.vocabulary.fields import is_surely_an_artist, recognise

_KEY = re.compile(r"""[{,]\s*\\*["']?([^\W\d]\w{2,30})\\*["']?\s*:""")
_OPENING = re.compile(r'\{\s*"|\[\s*[{\[]')
_STRINGS = re.compile(STRING)
# Each failure costs a pass over the script, and program code is full of them.
_MOST_FAILURES = 100
_DEEPEST_ITEM = 20
_HOLDING_JSON = etree.XPath("""//@*[starts-with(., '{"') or starts-with(., '[{"')]""")
_WITH_ARTIST = etree.XPath("//*[@*[starts-with(name(), 'data-') and contains(name(), 'artist')]]")
_OUTER_ITEMS = etree.XPath("//*[@itemscope][not(@itemprop and ancestor::*[@itemscope])]")


def _may_hold_songs(text: str) -> bool:
    keys = set(_KEY.findall(text))
    return "MusicRecording" in text or any(is_surely_an_artist(k) or holds_tracks(k) for k in keys)


def _values_within(text: str) -> Iterator[Any]:
    place = failures = 0
    while failures < _MOST_FAILURES and (opening := _OPENING.search(text, place)):
        try:
            value, place = DECODER.raw_decode(text, opening.start())
            yield value
        except (ValueError, RecursionError):
            place, failures = opening.start() + 1, failures + 1


def _unquoted(script: str) -> Iterator[str]:
    """JSON that is itself written as a string."""
    for literal in _STRINGS.findall(script):
        if '\\"' in literal:
            with suppress(ValueError):
                yield DECODER.decode(literal)


def _in_scripts(page: Element) -> Iterator[Any]:
    quoted: list[str] = []
    for script in page.iter("script"):
        text = script.text or ""
        if _may_hold_songs(text):
            text = text if "json" in script.get("type", "") else script_as_json(text)
            yield from _values_within(text)
            quoted += _unquoted(text)
    # Frameworks send one long text in pieces, a script for each.
    yield from _values_within("".join(quoted))


def _properties(element: Element) -> Iterator[Element]:
    waiting = list(element)[::-1]
    while waiting:
        child = waiting.pop()
        if child.get("itemprop"):
            yield child
        if child.get("itemscope") is None:
            waiting += reversed(child)


def _item(element: Element, depth: int = 0) -> Any:
    """Microdata in the form of JSON-LD."""
    if element.get("itemscope") is None or depth == _DEEPEST_ITEM:
        return element.get("content") or element.get("datetime") or text_of(element)
    found: dict[str, list[Any]] = {"@type": [element.get("itemtype", "").rpartition("/")[2]]}
    for child in _properties(element):
        for name in child.get("itemprop").split():
            found.setdefault(name, []).append(_item(child, depth + 1))
    return {name: values if values[1:] else values[0] for name, values in found.items()}


def _attribute_records(page: Element) -> list[dict[str, str]]:
    """<li data-artist="Can" data-title="Spoon">. A row's buttons may each say the same."""
    records = (
        {
            name.removeprefix("data-"): text
            for name, text in each.items()
            if name.startswith("data-")
        }
        for each in _WITH_ARTIST(page)
    )
    artists_and_titles = groupby(records, lambda record: [record[n] for n in _names(tuple(record))])
    return [next(same) for names, same in artists_and_titles if len(names) == 2]


@lru_cache(maxsize=256)
def _names(keys: tuple[str, ...]) -> list[str]:
    found = recognise(keys)
    return [found[field] for field in ("artist", "title") if field in found]


def page_data(page: Element) -> Iterator[Any]:
    """Each value that may hold songs."""
    yield from _in_scripts(page)
    for attribute in filter(_may_hold_songs, _HOLDING_JSON(page)):
        yield from _values_within(str(attribute))
    if records := _attribute_records(page):
        yield records
    if items := [_item(element) for element in _OUTER_ITEMS(page)]:
        yield items
