"""The readers in the order they are asked, and the one way to call them."""

from collections.abc import Iterator
from contextlib import contextmanager

from parsers import limits
from parsers.contract import Document, Options, Reader, Sheet
from parsers.errors import InputError
from parsers.formats import (
    aligned,
    cue,
    delimited,
    dj,
    excel,
    html,
    icecast,
    itunes,
    json,
    labelled,
    m3u,
    parquet,
    pls,
    releases,
    text,
    xmcd,
    xml,
    xspf,
)

# Formats with a signature come first; text takes whatever is left.
READERS: dict[str, Reader] = {
    "xmcd": xmcd,
    "parquet": parquet,
    "excel": excel,
    "json": json,
    "m3u": m3u,
    "pls": pls,
    "xspf": xspf,
    "cue": cue,
    "itunes": itunes,
    "icecast": icecast,
    "musicbrainz": releases,
    "dj": dj,
    "xml": xml,
    "html": html,
    "csv": delimited,
    "aligned": aligned,
    "labelled": labelled,
    "text": text,
}


@contextmanager
def naming(source: str) -> Iterator[None]:
    """See to it that an InputError starts with the file's name and is one line."""
    try:
        yield
    except InputError as error:
        message = " ".join(str(error).splitlines())
        named = message.startswith((f"{source}:", f"{source},"))
        raise InputError(message if named else f"{source}: {message}") from error


def is_table(document: Document) -> bool:
    return document.suffix in (*delimited.SUFFIXES, ".parquet")


def format_of(document: Document) -> str:
    # Other readers would decode all of a large table only to decline it.
    if document.suffix in delimited.SUFFIXES and len(document.data) > limits.MIB:
        return "excel" if excel.recognises(document) else "csv"
    return next(name for name, reader in READERS.items() if reader.recognises(document))


def read(document: Document, options: Options) -> tuple[str, Sheet]:
    """The document's format and its rows."""
    with naming(document.source):
        if not document.data[:1000].strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n") and (
            len(document.data) < 1000
        ):
            raise InputError("the file is empty; export it again, or leave it out")
        name = format_of(document)
        if name == "text" and options.columns and delimited.recognises(document, options):
            name = "csv"  # Its header is in words that only the user knows.
        if name in ("csv", "aligned", "labelled", "text"):
            limits.check_lines(document)
            if "\0" in Document("", document.data[:4096]).text.replace("\0", "", 8):
                raise InputError("neither text nor a known format; save it as CSV in UTF-8")
        return name, READERS[name].read(document, options)
