"""The lines that hold a possible separator, and the evidence that each carries by itself."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import within
from miner.core.keys import array_keys
from miner.split.syntax import forms as marks
from miner.split.syntax.cues import VERSION, any_word, shape_scores, versions
from miner.split.syntax.cuts import Cuts
from miner.split.syntax.groups import FREE_TEXT, ONE_ARTIST, LineGroups
from miner.split.syntax.known import SURELY_LISTED, Known
from miner.split.syntax.sides import Sides, owner_scores

# Log-odds that the end of a line is its artist.
_BEFORE_TRAILER = -0.5  # Brackets follow titles more often than artists.
_BEFORE_VERSION = -1.0  # The more so if they name a version.
_CLOSING_NUMBER = -4.0  # Without a letter it is a part, a year, a tempo or a question mark.
_CLOSING_VERSION = -8.0  # "Windowlicker - Acid Edit"
_CLOSING_REMARK = -1.5  # In a motley list, a third field is most often a remark.
# Log-odds that either side is.
_ALONE_IN_CAPITALS = 1.0
_TWO_SCRIPTS = -3.0  # On one artist's disc, that is one title and its translation.
_MEDLEY = -1.5  # On one artist's disc, three parts are three titles.
_REAL_OWNER = 2.0  # what the name on a disc must score to be taken for an artist's
_COMMON, _FEWEST_COMMON = 0.2, 4  # So many lines make a second mark a separator too.
_NEARLY_ALL = 0.8

# Titles end in "Dub", "VIP" or "Session" too, so these alone do not keep a line whole.
_TITLE_ENDING = rf"\S {any_word('version_endings')}$"
_GUEST_FIRST = r"(?i)^(?:feat|ft|featuring)\b"  # "Song (feat. Ana)" names a guest, and no artist.


@dataclass(frozen=True)
class Marked:
    """Arrays go by line. Those over sides have a row for the head and a row for the tail."""

    lists: LineGroups
    origins: np.ndarray
    motley: np.ndarray
    doubt: np.ndarray
    built_in_turn: np.ndarray
    regular: np.ndarray  # has the form of its list
    common: np.ndarray  # has a form that many lines of its free list have
    tabular: np.ndarray  # has three fields or more, as nearly all lines of its free list have
    version_only: np.ndarray  # what follows the mark names a version
    real_owner: np.ndarray  # by list: the name on the disc is an artist's, and not a series'
    sides: Sides
    owned: np.ndarray  # over sides: log-odds from the disc's artist
    signs: np.ndarray  # over sides: log-odds from how the line is written


def _version_only(cuts: Cuts, forms: np.ndarray, origins: np.ndarray, known: Known) -> np.ndarray:
    bracketed = marks.is_form(forms, *marks.BRACKETS)
    found = bracketed | marks.is_form(forms, marks.SPACED_DASH, marks.LOOSE_DASH)
    ends = cuts.rest.filter(found)
    sure = ~strings.matches(ends, _TITLE_ENDING)
    found[found] = versions(ends) & (sure | (bracketed | (origins == ONE_ARTIST))[found])
    found[found] = known.listed(cuts.rest.filter(found)) <= SURELY_LISTED
    return found | within(bracketed, strings.matches(cuts.rest.filter(bracketed), _GUEST_FIRST))


def _signs(cuts: Cuts, origins: np.ndarray, motley: np.ndarray) -> np.ndarray:
    head, tail = (strings.mask(pc.utf8_is_upper(side)) for side in (cuts.head, cuts.tail))
    signs = _ALONE_IN_CAPITALS * np.array([head & ~tail, tail & ~head])
    three_parts = ~strings.equal(cuts.head, cuts.front)
    signs[1] += _BEFORE_TRAILER * strings.filled(cuts.trailer)
    signs[1] += _BEFORE_VERSION * strings.matches(cuts.trailer, rf"(?i)\b{VERSION}\b")
    signs[1] += _CLOSING_NUMBER * ~strings.matches(cuts.tail, r"\pL")
    signs[1] += _CLOSING_REMARK * (three_parts & motley)
    latin = [strings.matches(side, "[A-Za-z]") for side in (cuts.head, cuts.rest)]
    one_title = _TWO_SCRIPTS * (latin[0] != latin[1]) + _MEDLEY * three_parts
    return signs + one_title * (origins == ONE_ARTIST)


def _common(forms: np.ndarray, lists: LineGroups) -> np.ndarray:
    kinds = lists.of.astype(np.int64) * len(marks.FORMS) + forms
    enough = np.maximum(_FEWEST_COMMON, _COMMON * lists.sizes[lists.of])
    return (np.bincount(kinds)[kinds] >= enough) & (marks.DOUBTS[forms] <= marks.HALVING_DOUBT)


def gather_marked(
    cuts: Cuts,
    usage: marks.Usage,
    lists: LineGroups,
    origins: np.ndarray,
    owners: pa.Array,
    known: Known,
) -> Marked:
    """`origins` and `owners` go by list."""
    forms, origins, motley = usage.of_line, origins[lists.of], usage.motley[lists.of]
    sides = Sides(pa.concat_arrays([cuts.head, cuts.tail]), known)
    keys = array_keys(owners)
    own = keys.take(np.tile(lists.of, 2))
    version_only = _version_only(cuts, forms, origins, known)
    signs = _signs(cuts, origins, motley)
    signs[1] += _CLOSING_VERSION * version_only
    regular = forms == usage.of_list[lists.of]
    three_parts = regular & (origins == FREE_TEXT) & ~strings.equal(cuts.head, cuts.front)
    return Marked(
        lists=lists,
        origins=origins,
        motley=motley,
        doubt=marks.DOUBTS[forms],
        built_in_turn=marks.TURNS[forms],
        regular=regular,
        common=_common(forms, lists) & (origins == FREE_TEXT),
        tabular=lists.habit(three_parts, _NEARLY_ALL) & (lists.sizes >= _FEWEST_COMMON)[lists.of],
        version_only=version_only,
        real_owner=(known.credited(owners, keys) + shape_scores(owners)) > _REAL_OWNER,
        sides=sides,
        owned=owner_scores(sides.keys.take(sides.names), own).reshape(2, -1),
        signs=signs,
    )
