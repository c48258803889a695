"""Playlists and track listings in web pages, found by their shape and with no code for any site."""

import re

from parsers.contract import Document, Options, Sheet
from parsers.tracks import opens_with

_START = re.compile(
    r"(?is)\A\s*(?=<).*?<(!doctype html|html|head|body|table|div|ul|ol|li|tr|p|h[1-6]|section)[\s>]"
)


def recognises(document: Document) -> bool:
    return opens_with(document, _START) or (
        document.suffix in (".html", ".htm", ".xhtml")
        and not document.data.startswith((b"{", b"["))
    )


def read(document: Document, options: Options) -> Sheet:
    from parsers.formats.html.page import read_page

    return read_page(document, options)
