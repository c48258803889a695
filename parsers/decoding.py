"""Bytes as text."""

import codecs
import re
from contextlib import suppress
from itertools import islice

from parsers.errors import InputError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16's mark, with which it starts.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# The detector is slow, and learns only from the words that have a byte outside ASCII.
_TELLING = re.compile(rb"[\x80-\xff][^\n]{0,200}")
_CONTEXT = 20  # Bytes before such a byte.
_PASSAGES = 2000


def check_encoding(name: str | None) -> None:
    try:
        b"text".decode(name or "utf-8", errors="replace")
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"--encoding {name}: no such encoding; write one such as cp1251"
        ) from error


def _line_start(data: bytes, place: int) -> int:
    earliest = max(place - _CONTEXT, 0)
    return max(data.rfind(b"\n", earliest, place) + 1, earliest)


def _legacy_encoding(data: bytes) -> str:
    from chardetng_py import detect

    found = islice(_TELLING.finditer(data), _PASSAGES)
    passages = (data[_line_start(data, each.start()) : each.end()] for each in found)
    return detect(b"\n".join(passages) + b"\n", tld=b"eu")


def decode(data: bytes, given: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding. `given` is for files that are not Unicode."""
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return data.decode(marked, "replace"), marked
    # UTF-16 and the Japanese 7-bit encodings pass for UTF-8; other text hardly ever does.
    if not (given and (data.isascii() or b"\0" in data)):
        with suppress(UnicodeDecodeError):
            return data.decode(), "utf-8"
    encoding = given or _legacy_encoding(data)
    try:
        return data.decode(encoding, "strict" if given else "replace"), encoding
    except UnicodeError as error:
        raise InputError(f"not text in {encoding}; give another --encoding, or none") from error
