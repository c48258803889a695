"""The lists of songs that a page shows, the weightiest first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from parsers.contract import Options
from parsers.formats.html.cell_roles import NAMES, RowLayout, layout_of
from parsers.formats.html.elements import Element, text_of
from parsers.formats.html.pieces import Cell, cells_of
from parsers.formats.html.row_tracks import tracks_of
from parsers.formats.html.rows import Row, ways_to_cut
from parsers.formats.html.shares import most, spread_sample
from parsers.formats.html.song_signs import Signs
from parsers.tracks import Track
from parsers.vocabulary.separators import any_two_names, two_names
from parsers.vocabulary.words import BUILT_IN, Vocabulary

# A log's play counts for this many songs of a list without times, such as "most played".
TIMED_WEIGHT = 3
_ASIDE_WEIGHT = 0.1
# Among ways to cut the same songs into rows, the fullest wins; but no field is worth a song.
_FIELD_WEIGHT = 0.2
_ASIDE = re.compile(rf"(?:^|[\s_-]){BUILT_IN.pattern('page_asides')}(?:$|[\s_-])").search
# Classes such as "has-sidebar" describe the frame around the main content.
_FRAME = re.compile(r"\S*(?:has|with|no|layout|content|main)[_-]\S*")
_FEWEST_KNOWN, _KNOWN_SHARE = 3, 0.3
_FEW_ROWS, _SMALL_SHARE = 8, 0.1
_SHARE_OF_A_PLAYER = 0.25  # A side panel with this much of a page's text is what it is about.
_TOP_TEN = 10
_LEAD = re.compile(r"^[\d.:)\s]+")
_MOST_RIVALS = 4
_BLOCK_ROWS = 3  # Fewer rows say too little about their block.


def _aside_around(inner: Element) -> Element | None:
    for element in (inner, *inner.iterancestors()):
        if element.tag in ("main", "body"):
            break
        names = _FRAME.sub("", f"{element.tag} {element.get('class', '')} {element.get('id', '')}")
        if _ASIDE(names):
            return element
    return None


@dataclass(eq=False)
class Listing:
    rows: list[Row]
    layout: RowLayout
    tracks: list[Track]  # One for each row, by the likeliest naming.
    signs: Signs

    @property
    def weight(self) -> float:
        """Its songs, counted by how sure it is that they are what the page is about."""
        signs = self.signs
        if not signs.songs:
            return 0
        fields = sum(map(len, signs.tracks)) / len(signs.tracks)
        weight = (signs.songs + _FIELD_WEIGHT * fields) * signs.sureness
        weight *= TIMED_WEIGHT if signs.timed else 1
        return weight * (1 if self.aside is None else _ASIDE_WEIGHT)

    @cached_property
    def aside(self) -> Element | None:
        return _aside_around(self.rows[len(self.rows) // 2].start)

    @cached_property
    def name_holders(self) -> set[Element]:
        return {cell.element for row in self.layout.rows for cell in row if cell.field in NAMES}


def _one_block(rows: list[Row]) -> bool:
    return rows[0].parent is rows[-1].parent


def _may_be_songs(rows: list[list[Cell]]) -> bool:
    """A quick test that spares most of a page's links and paragraphs the full one."""
    filled = [cells for cells in rows if cells]
    if 2 * sum(len(cells) > 1 for cells in filled) >= len(filled):
        return bool(filled)
    return most(any_two_names, [cells[-1].text for cells in filled], 0.5)


def _known_share(names: list[str], options: Options) -> float:
    distinct = list(set(spread_sample(names)))
    if len(distinct) < _FEWEST_KNOWN or not options.known_artists:
        return 0
    known = int((options.known_artists(distinct) == 1).sum())
    return known / len(distinct) if known >= _FEWEST_KNOWN else 0


def _of_known_artists(listings: list[Listing], options: Options) -> Iterator[Listing]:
    """Bare pairs of names could be anything, unless many on one side are known artists."""
    for listing in listings:
        for naming in listing.layout.namings():
            tracks = tracks_of(listing.layout, naming)
            signs = Signs(tracks, listing.signs.named, listing.signs.in_order)
            if max(_known_share(side, options) for side in signs.sides()) >= _KNOWN_SHARE:
                signs.vouch()
                yield replace(listing, tracks=tracks, signs=signs)
                break


def _is_incidental(listing: Listing, page_length: int, options: Options) -> bool:
    """A few unnamed pairs on a long page are dates or examples, unless one names an artist."""
    signs = listing.signs
    if signs.is_named or signs.timed or len(signs.tracks) > _FEW_ROWS or not signs.pairs:
        return False
    names = signs.values["artist"] + signs.values["title"]
    names += [name for line in signs.lines for name in two_names(_LEAD.sub("", line)) or [line]]
    if sum(map(len, names)) > _SMALL_SHARE * page_length or not options.known_artists:
        return False
    return not options.known_artists(names).any()


def _is_marginal(listing: Listing, page_length: int) -> bool:
    """A sidebar's chart is no stand-in for a main list that could not be read."""
    if listing.aside is None or listing.signs.timed or len(listing.rows) > _TOP_TEN:
        return False
    return len(text_of(listing.aside)) < _SHARE_OF_A_PLAYER * page_length


def _main_rows(rows: list[Row]) -> list[Row]:
    """Without those of a sidebar that is laid out like the main list."""
    if _aside_around(rows[0].parent) is _aside_around(rows[-1].parent):
        return rows
    return [row for row in rows if _aside_around(row.parent) is None] or rows


class ListingsFound:
    """`listings` share no names. `longest` has the first texts of the most rows, for a refusal."""

    def __init__(self, page: Element, options: Options) -> None:
        self.longest: list[str] = []
        self.listings: list[Listing] = []
        tried = list(self._tried(page, options.vocabulary))
        length = len(text_of(page))
        found = [
            each for each in tried if each.weight and not _is_incidental(each, length, options)
        ]
        if all(_is_marginal(each, length) for each in found):
            vouched = _of_known_artists([each for each in tried if each not in found], options)
            found = [each for each in vouched if not _is_marginal(each, length)]
        for listing in sorted(found, key=lambda listing: -listing.weight):
            if all(listing.name_holders.isdisjoint(kept.name_holders) for kept in self.listings):
                self.listings.append(listing)
            if len(self.listings) == _MOST_RIVALS:
                break

    def _tried(self, page: Element, vocabulary: Vocabulary) -> Iterator[Listing]:
        # Blocks are tried alone first, so that a schedule is not joined to a log laid out alike.
        holds_songs: dict[Element, bool] = {}
        for rows in sorted(ways_to_cut(page), key=lambda rows: not _one_block(rows)):
            alone = _one_block(rows)
            if not alone:
                rows = [row for row in _main_rows(rows) if holds_songs.get(row.start, True)]
            cells = [cells_of(row) for row in rows]
            texts = [row[0].text for row in cells if row]
            self.longest = max(self.longest, texts, key=len)
            weight = 0.0
            if _may_be_songs(cells):
                layout = layout_of(cells, vocabulary)
                tracks = tracks_of(layout, next(layout.namings()))
                named = layout.named | ({"artist"} if layout.has_bylines else set())
                signs = Signs(tracks, named, in_order=rows[0].parent.tag == "ol")
                yield (listing := Listing(rows, layout, tracks, signs))
                weight = listing.weight
            for row in rows if alone and len(texts) >= _BLOCK_ROWS else ():
                holds_songs[row.start] = weight > 0 or holds_songs.get(row.start, False)
