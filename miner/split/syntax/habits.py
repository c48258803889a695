"""Tables whose columns hold more than their names say. A habit is that of a whole file."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import within
from miner.core.keys import array_keys
from miner.core.strings import capture, choose, fill
from miner.split.syntax import extras
from miner.split.syntax.cues import BRACKET, DASH, YEAR, versions
from miner.split.syntax.lines import Fields, Lists, pattern_of
from miner.split.versions import read_tag

SAMPLE = 500
_LEAST_LIKENESS = 70
_ALBUM_YEAR = rf"(?i)\s*[(\[](?:{YEAR}|unknown)[)\]]$"


def suspects(fields: Fields, files: Lists) -> np.ndarray:
    """The rows of files that may have a habit. A sample tells, so that sound tables cost little."""
    places = np.flatnonzero(strings.filled(fields["title"]))
    strides = (files.sizes // SAMPLE + 1).astype(np.int32)[files.of[places]]
    places = places[np.arange(len(places), dtype=np.int32) % strides == 0]
    odd = strings.matches(fields["title"].take(places), r"^\W?[A-H]?\d|\s[-–—]\s|[)\]]$")
    odd |= strings.matches(fields["album"].take(places), _ALBUM_YEAR)
    return (files[places].mean(odd) >= 0.5)[files.of]


def unmix(fields: Fields, files: Lists) -> tuple[Fields, pa.Array, np.ndarray]:
    """Undo "007-Title", "Title (Album)", "Title - Album" and "Album (year)".

    Gives the rows' fields, and each file's syntax with the share of its rows that follow it.
    """
    artist, album = fields["artist"], fields["album"]
    title, number = extras.numbers(fields["title"], files, fields["track_number"])

    dated = strings.matches(album, _ALBUM_YEAR)
    dated &= files.sum(dated)[files.of] >= 0.6 * files.sum(strings.filled(album))[files.of]
    album = strings.patch(album, dated, lambda few: strings.sub(few, _ALBUM_YEAR))

    bare, bracket = capture(title, rf"^(?P<title>.*?)(?P<album>{BRACKET})$")
    title, album, bracketed = _drop_echo(title, album, bare, pc.ascii_trim(bracket, "()[]"), files)
    bare, tail, apart = extras.pairs(title, DASH)
    title, album, echoed = _drop_echo(title, album, bare, tail, files)

    # "Work - Movement" repeats its first half; "Artist - Title" has no artist beside it.
    apart &= strings.filled(artist) & ~strings.filled(album)
    apart &= ~strings.equal(array_keys(bare), array_keys(artist))
    works, albums = (strings.join("\n", artist, half).filter(apart) for half in (bare, tail))
    habit = (files.mean(apart) >= 0.6) & (files.sum(apart) > 2)
    habit &= extras.repeats_more(works, albums, files[apart]) <= 0
    moved = habit[files.of] & strings.filled(tail) & ~strings.filled(album)
    moved &= ~versions(tail)

    used = [
        files.sum(rows) > 0 for rows in (strings.filled(number), bracketed, echoed | moved, dated)
    ]
    parts = ["{number}-", "{title}", " ({album})", " - {album}", "; {album} ({year})"]
    shown = pattern_of(parts, [used[0], np.any(used, 0), *used[1:]])
    share = files.mean(strings.filled(number) | bracketed | echoed | moved | dated)
    found = {
        "title": choose(moved, bare, title),
        "album": choose(moved, tail, album),
        "track_number": fill(fields["track_number"], number),
    }
    return found, shown, np.where(share > 0, share, np.nan)


def _drop_echo(
    title: pa.Array, album: pa.Array, bare: pa.Array, end: pa.Array, files: Lists
) -> tuple[pa.Array, pa.Array, np.ndarray]:
    """Where a file's titles end with their album's name, cut that off."""
    both = strings.filled(end) & strings.filled(album)
    echo = np.zeros(len(title), bool)
    if files.habit(both, 0.4).any():
        from rapidfuzz import fuzz, process

        keys = [array_keys(texts.filter(both)).to_pylist() for texts in (end, album)]
        echo[both] = process.cpdist(*keys, scorer=fuzz.ratio) >= _LEAST_LIKENESS
    # "Song (Live at Leeds)" on "Live at Leeds" names a recording.
    plain = strings.filled(end) & ~versions(end)
    habit = ((files.mean(echo & plain) >= 0.4) & (files.sum(echo) > 1))[files.of]
    cut = habit & (echo | (plain & ~strings.filled(album)))
    return choose(cut, bare, title), choose(cut, fill(album, end), album), cut


def drop_chart_places(artist: pa.Array) -> pa.Array:
    """A countdown's "#17 Daft Punk", where many places occur and the name also stands alone."""
    placed = strings.mask(pc.starts_with(artist, "#"))
    place, name = capture(artist.filter(placed), r"^#(?P<place>\d+)\W? (?P<name>.+)$")
    if len(pc.unique(place)) <= 3:
        return artist
    alone = artist.filter(pc.is_in(artist, name))
    known = strings.filled(name) & (strings.find(name, alone) >= 0)
    return strings.put(artist, within(placed, known), name.filter(known))


def _is_tag(text: str) -> bool:
    return "(" not in text and read_tag(text) is not None


def drop_repeated_artist(artist: pa.Array, title: pa.Array) -> pa.Array:
    """Artist "Bicep" with title "Bicep - Glue"; but a song may bear its artist's name."""
    # One byte of each title rules nearly all out: the one where the separator would begin.
    starts, content = strings.buffers(title)
    lengths = strings.lengths(artist)
    maybe = (lengths > 0) & (np.diff(starts) > lengths + 3)
    maybe[maybe] = np.isin(content[(starts[:-1] + lengths + 1)[maybe]], list(b"-/\xe2"))
    head, rest = capture(title.filter(maybe), r"^(?P<head>.+?)\s+[-–/]\s+(?P<rest>.+)$")
    repeated = strings.equal(pc.utf8_lower(head), pc.utf8_lower(artist.filter(maybe)))
    repeated[repeated] = [not _is_tag(text) for text in rest.filter(repeated).to_pylist()]
    return strings.put(title, within(maybe, repeated), rest.filter(repeated))
