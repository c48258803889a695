"""The genres, the finer styles under each (styles.tsv), and other words for them (synonyms.tsv)."""

import re
from functools import cache, lru_cache
from pathlib import Path

from miner.core.keys import name_key

BETWEEN = "; "  # between the values of one cell, in all of the reference's files
_LIST_MARK = re.compile(r"[,;/|\\\0]")
_AND = re.compile(r"(?i) (?:&|and|\+) ")
_WORD_GAP = re.compile(r"[\s_-]+")
# Styles that end compounds, as in "Deutschrock" and "Nederpop".
_COMPOUND_ENDS = {end: end for end in ("rock", "pop", "metal", "punk", "jazz", "folk", "house")}
_COMPOUND_ENDS["tronica"] = "electronic"
_CAPITALS = re.compile(r"\b(?:r&b|edm|idm|ebm|mpb|uk|[jk](?=-))\b")
_PROPER = re.compile(
    r"\b(?:latin|chicago|delta|british|celtic|cajun|arabic|turkish|indian|balkan|hawaiian|motown"
    r"|christian|americana|britpop|east|west|coast|southern)\b"
)


def _rows(name: str) -> list[tuple[str, str]]:
    _, *lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines]


@cache
def genre_of_style() -> dict[str, str]:
    return dict(_rows("styles.tsv"))


def genre_names() -> list[str]:
    return list(dict.fromkeys(genre_of_style().values()))


@cache
def plain_styles() -> frozenset[str]:
    """Each genre's first style, which says no more than the genre does: "rock", "jazz"."""
    return frozenset({genre: style for style, genre in reversed(genre_of_style().items())}.values())


def in_a_sentence(style: str) -> str:
    """A style with the capitals that it always has: "contemporary R&B", "Chicago blues"."""
    capitals = _CAPITALS.sub(lambda word: word[0].upper(), style)
    return _PROPER.sub(lambda word: word[0].capitalize(), capitals)


def as_heading(style: str) -> str:
    """A style as it is written at the start of a name: "Trip hop", "UK garage"."""
    written = in_a_sentence(style)
    return written[:1].upper() + written[1:]


@cache
def _style_of_key() -> dict[str, str]:
    words = {word: style for style, cell in _rows("synonyms.tsv") for word in cell.split(BETWEEN)}
    words |= {style: style for style in genre_of_style()}
    return {name_key(word): style for word, style in words.items()}


def style_named(text: str) -> str:
    """The style that the whole text is a word for, or ""."""
    return text if text in genre_of_style() else _style_of_key().get(name_key(text), "")


def _style_within(phrase: str) -> str:
    """English puts the kind last ("Australian indie rock"), and other languages put it first."""
    words = _WORD_GAP.split(phrase.strip())
    *endings, last = [style_named(" ".join(words[start:])) for start in range(len(words))]
    beginnings = [" ".join(words[:end]).lower() for end in range(len(words) - 1, 0, -1)]
    # A mere synonym is trusted least: "reggae fusion" is no jazz, and "classic soul" not classical.
    found = [
        *endings,
        *(part for part in [words[-1].lower(), *beginnings] if part in genre_of_style()),
    ]
    found += [
        last,
        *(style for end, style in _COMPOUND_ENDS.items() if name_key(phrase).endswith(end)),
    ]
    return next(filter(None, found), "")


@lru_cache(maxsize=65_536)
def read_styles(text: str) -> tuple[str, ...]:
    """The styles in a genre as people write it, in order: "Hip-Hop/Rap", "disco,funk,soul"."""
    if genre_of_style().keys() >= set(listed := text.split(BETWEEN)):  # As the reference writes.
        return tuple(listed)
    if style := style_named(text):
        return (style,)
    found = []
    for part in _LIST_MARK.split(text):
        phrases = [part] if style_named(part) else _AND.split(part)
        found += [_style_within(phrase) for phrase in phrases]
    return tuple(dict.fromkeys(filter(None, found)))
