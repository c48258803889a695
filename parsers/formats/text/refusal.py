"""Text that is no track list, and what it is instead."""

import re

from parsers.contract import Document, Options
from parsers.formats.text.lines import Line, share
from parsers.shared.headings import capitalised_share, is_sentence
from parsers.vocabulary.separators import two_names

_CODE = re.compile(r"[{};>]$|^[<$>{]|^[\w.-]+ ?=|://|`|\w\(.*\)[:;]$|^\W*$|\w_\w+[ (]")
_LETTER = re.compile(r"[^\W\d_]")
_DASH = re.compile(r" [-–/] ")
_PLAIN_SUFFIXES = ("", ".txt", ".text", ".lst", ".list")
_SAMPLE = 2000
_FEWEST_TRACKS = 3
# A track list has a remark or an address here and there, but not this share of them.
_TOO_MUCH = 0.3
_MOST = 0.5


def _is_surely_a_track(line: Line) -> bool:
    halves = two_names(line.text, strict=True)
    if not halves or _CODE.search(line.text):
        return False
    return min(map(capitalised_share, halves)) >= _MOST


def _names_artists(texts: list[str], options: Options) -> bool:
    """Whether known artists stand on many lines, however the rest is written."""
    pairs = list(filter(None, map(two_names, texts)))
    if options.known_artists is None or len(pairs) < _FEWEST_TRACKS:
        return False
    known = (options.known_artists(side) for side in zip(*pairs, strict=True))
    return max((side == 1).sum() for side in known) >= max(_FEWEST_TRACKS, _TOO_MUCH * len(texts))


def _what_else(texts: list[str], prose: list[str], suffix: str) -> str:
    if sum(map(len, prose)) > _TOO_MUCH * sum(map(len, texts)):
        return "prose"
    if share([bool(_CODE.search(text)) for text in texts]) > _TOO_MUCH:
        return "code, markup or addresses"
    if share([bool(_LETTER.search(text)) for text in texts]) < _MOST:
        return "lines without words"
    if suffix not in _PLAIN_SUFFIXES and share([" - " in text for text in texts]) < _MOST:
        return f"other text, in a {suffix} file"
    return ""


def other_text(lines: list[Line], document: Document, options: Options) -> str:
    """What the text is, if it is not a track list."""
    if not lines:
        return "only blank lines, comments and headings"
    lines = lines[:_SAMPLE]
    texts = [line.text for line in lines]
    sure = sum(map(_is_surely_a_track, lines))
    prose = [text for text in texts if is_sentence(text) and not _DASH.search(text)]
    if sure >= max(_FEWEST_TRACKS, _MOST * (len(lines) - len(prose))) or sure == len(lines):
        return ""
    if found := _what_else(texts, prose, document.suffix):
        return "" if _names_artists(texts, options) else found
    return "one line without a separator" if len(lines) == 1 and not lines[0].separated else ""
