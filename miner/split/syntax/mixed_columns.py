"""Tables whose columns hold more than their names say. A habit is that of a whole file."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import within
from miner.core.keys import array_keys
from miner.core.strings import capture, choose, fill
from miner.split.syntax import extras
from miner.split.syntax.cues import BRACKET, DASH, GUESTS, YEAR, versions
from miner.split.syntax.draft import Draft
from miner.split.syntax.groups import HABIT, LineGroups, pattern_of
from miner.split.syntax.third_field import halves, repeats_more
from miner.split.versions import read_tag

_SUSPECT_SHARE = 0.5
# Some rows lack their album, so fewer than usual can show that titles repeat it.
_ECHO_SHARE = 0.4
_LEAST_LIKENESS = 70  # of 100; a title's copy of its album is often cut short
_FEWEST_ALBUMS = 3
_FEWEST_PLACES = 4  # "#1 Dads" is a band.
_ALBUM_YEAR = rf"(?i)\s*[(\[](?:{YEAR}|unknown)[)\]]$"
_MIXED_TITLE = r"^\W?[A-H]?\d|\s[-–—]\s|[)\]]$"


def _drop_echo(
    title: pa.Array, album: pa.Array, bare: pa.Array, end: pa.Array, files: LineGroups
) -> tuple[pa.Array, pa.Array, np.ndarray]:
    """Where a file's titles end with their album's name, cut that off."""
    both = strings.filled(end) & strings.filled(album)
    echo = np.zeros(len(title), bool)
    if files.habit(both, _ECHO_SHARE).any():
        from rapidfuzz import fuzz, process

        keys = [array_keys(texts.filter(both)).to_pylist() for texts in (end, album)]
        echo[both] = process.cpdist(*keys, scorer=fuzz.ratio) >= _LEAST_LIKENESS
    # "Song (Live at Leeds)" on "Live at Leeds" names a recording.
    plain = strings.filled(end) & ~versions(end)
    habit = ((files.mean(echo & plain) >= _ECHO_SHARE) & (files.sum(echo) > 1))[files.of]
    cut = habit & (echo | (plain & ~strings.filled(album)))
    return choose(cut, bare, title), choose(cut, fill(album, end), album), cut


def _take_album(
    artist: pa.Array, title: pa.Array, album: pa.Array, files: LineGroups
) -> tuple[pa.Array, pa.Array, np.ndarray]:
    """Undo "Title - Album", whether or not the album has a column too."""
    bare, tail, apart = halves(title, DASH)
    title, album, echoed = _drop_echo(title, album, bare, tail, files)
    # "Work - Movement" repeats its first half; "Artist - Title" has no artist beside it.
    apart &= strings.filled(artist) & ~strings.filled(album)
    apart &= ~strings.equal(array_keys(bare), array_keys(artist))
    works, albums = (strings.join("\n", artist, half).filter(apart) for half in (bare, tail))
    habit = (files.mean(apart) >= HABIT) & (files.sum(apart) >= _FEWEST_ALBUMS)
    habit &= repeats_more(works, albums, files[apart]) <= 0
    moved = habit[files.of] & strings.filled(tail) & ~strings.filled(album) & ~versions(tail)
    return choose(moved, bare, title), choose(moved, tail, album), echoed | moved


def _drop_year(album: pa.Array, files: LineGroups) -> tuple[pa.Array, np.ndarray]:
    dated = strings.matches(album, _ALBUM_YEAR)
    dated &= (files.sum(dated) >= HABIT * files.sum(strings.filled(album)))[files.of]
    return strings.patch(album, dated, lambda few: strings.sub(few, _ALBUM_YEAR)), dated


def unmix(draft: Draft, sample: np.ndarray, unsettled: np.ndarray) -> None:
    """Undo "007-Title", "Title (Album)", "Title - Album" and "Album (year)"."""
    odd = strings.matches(draft["title"].take(sample), _MIXED_TITLE)
    odd |= strings.matches(draft["album"].take(sample), _ALBUM_YEAR)
    rows = (draft.files[sample].mean(odd) >= _SUSPECT_SHARE)[draft.files.of] & unsettled
    if not rows.any():
        return
    files, given = draft.files[rows], draft["track_number"].take(rows)
    title, number = extras.numbers(draft["title"].take(rows), files, given)
    album, dated = _drop_year(draft["album"].take(rows), files)
    bare, bracket = capture(title, rf"^(?P<title>.*?)(?P<album>{BRACKET})$")
    title, album, bracketed = _drop_echo(title, album, bare, pc.ascii_trim(bracket, "()[]"), files)
    title, album, dashed = _take_album(draft["artist"].take(rows), title, album, files)
    draft.set(rows, {"title": title, "album": album, "track_number": fill(given, number)})

    changed = [strings.filled(number), bracketed, dashed, dated]
    used = [files.sum(each) > 0 for each in changed]
    parts = ["{number}-", "{title}", " ({album})", " - {album}", "; {album} ({year})"]
    shown = pattern_of(parts, [used[0], np.any(used, 0), *used[1:]])
    share = files.mean(np.any(changed, 0))
    draft.report(rows, files.of, shown, np.where(share > 0, share, np.nan))


def drop_chart_places(draft: Draft) -> None:
    """A countdown's "#17 Daft Punk", where many places occur and the name also stands alone."""
    artist = draft["artist"]
    placed = artist.where(lambda names: strings.mask(pc.starts_with(names, "#")))
    place, name = capture(artist.take(placed), r"^#(?P<place>\d+)\W? (?P<name>.+)$")
    if len(pc.unique(place)) >= _FEWEST_PLACES:
        alone = artist.take(artist.where(lambda names: strings.find(names, name) >= 0))
        known = strings.filled(name) & (strings.find(name, alone) >= 0)
        draft.set(within(placed, known), {"artist": name.filter(known)})


def _is_tag(text: str) -> bool:
    return "(" not in text and read_tag(text) is not None


def drop_repeated_artist(draft: Draft, unsettled: np.ndarray) -> None:
    """Artist "Bicep" with title "Bicep - Glue"; but a song may bear its artist's name."""
    rows = unsettled & draft["title"].where(lambda titles: strings.holds(titles, "-/–"))
    head, rest = capture(draft["title"].take(rows), r"^(?P<head>.+?)\s+[-–/]\s+(?P<rest>.+)$")
    artist = draft["artist"].take(rows)
    with_guests = strings.matches(head, GUESTS) & ~strings.matches(artist, GUESTS)
    main = choose(with_guests, strings.sub(head, GUESTS), head)
    repeated = strings.equal(pc.utf8_lower(main), pc.utf8_lower(artist)) & strings.filled(head)
    repeated[repeated] = [not _is_tag(text) for text in rest.filter(repeated).to_pylist()]
    draft.set(within(rows, repeated), {"title": rest.filter(repeated)})
    draft.set(within(rows, repeated & with_guests), {"artist": head.filter(repeated & with_guests)})
