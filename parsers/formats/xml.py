"""Any other XML, such as a station's feed: its elements are searched as JSON's objects are."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from parsers.contract import Document, Options, Sheet
from parsers.errors import NoTracks
from parsers.shared.xmltree import root_of
from parsers.table.nested_songs import songs_within
from parsers.tracks import opens_with

if TYPE_CHECKING:
    from parsers.shared.xmltree import Element

_DECLARATION = re.compile(r"\A\s*<\?xml")
_PAGE = re.compile(r"(?i)<(!doctype )?html")


def recognises(document: Document) -> bool:
    declared = document.suffix == ".xml" or opens_with(document, _DECLARATION)
    return declared and not opens_with(document, _PAGE)


def _local(name: object) -> str:
    return str(name).rpartition("}")[2]


def _value(element: Element) -> Any:
    """An element's text, or its attributes and children by name."""
    record: dict[str, Any] = {_local(name): text for name, text in element.items()}
    if not len(element) and (text := (element.text or "").strip()):
        return text
    children: dict[str, list[Any]] = {}
    for child in element.iterchildren("*"):
        # <property name="artist">Air</property> is named by its attribute.
        name = child.get("name") if not len(child) and (child.text or "").strip() else None
        children.setdefault(name or _local(child.tag), []).append(_value(child))
    record |= {name: values if values[1:] else values[0] for name, values in children.items()}
    return record or ""


def read(document: Document, options: Options) -> Sheet:
    root = root_of(document)
    if sheet := songs_within([_value(root)], options):
        return sheet
    raise NoTracks(
        f"no tracks; looked for elements with an artist and a title, and found <{_local(root.tag)}>"
        "; name them with --column artist=NAME --column title=NAME"
    )
