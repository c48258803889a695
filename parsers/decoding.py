"""Bytes as text."""

import codecs
import re
from collections.abc import Iterator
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
# No encoding has a byte below "0" inside a character, so none is cut.
_WORD_END = re.compile(rb"[\x80-\xff][0-\xff]*")
_WORD_START = re.compile(rb"[0-\x7f]*\Z")
_LONGEST_START = 16
_WORDS = 5000
_FEW = 0.25
_FEW_ACCENTS = 3
_WESTERN = set("àáâäåæçèéêëìíîïñòóôöøùúûüßÀÁÄÅÆÇÈÉÖØÜ’–".encode("cp1252"))
_STRAY_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}
MIXED = "a mix of UTF-8 and Latin-1"


def check_encoding(name: str | None) -> None:
    try:
        b"text".decode(name or "utf-8", errors="replace")
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"--encoding {name}: no such encoding; write one such as cp1251"
        ) from error


def _telling_words(data: bytes) -> Iterator[bytes]:
    for end in _WORD_END.finditer(data):
        start = _WORD_START.search(data, max(end.start() - _LONGEST_START, 0), end.start())
        yield (start[0] if start else b"") + end[0]


def _region(sample: bytes) -> bytes | None:
    """A hint for the detector. So few accents cannot tell "è" from "č", and "è" is commoner."""
    accents = {byte for byte in sample if byte > 0x7F}
    return b"fr" if len(accents) <= _FEW_ACCENTS and accents <= _WESTERN else None


def _detected(data: bytes) -> tuple[str, str]:
    from chardetng_py import detect

    words = list(islice(_telling_words(data), _WORDS))
    strays = [word for word in words if word.decode(errors="ignore").encode() != word]
    if len(strays) < _FEW * len(words):  # A log that an older program once added to.
        return data.decode(errors="surrogateescape").translate(_STRAY_BYTES), MIXED
    sample = b" ".join(words) + b" "
    encoding = detect(sample, tld=_region(sample))
    return data.decode(encoding, "replace"), encoding


def decode(data: bytes, given: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding. `given` is for files that are not Unicode."""
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return data.decode(marked, "replace"), marked
    # UTF-16 and the Japanese 7-bit encodings pass for UTF-8; other text hardly ever does.
    if not (given and (data.isascii() or b"\0" in data)):
        with suppress(UnicodeDecodeError):
            return data.decode(), "utf-8"
    if not given:
        return _detected(data)
    try:
        return data.decode(given), given
    except UnicodeError as error:
        raise InputError(f"not text in {given}; give another --encoding, or none") from error
