"""Tables whose names stand in the wrong columns. A sample of each file tells."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import combine
from miner.split.syntax.cues import DASH
from miner.split.syntax.draft import Draft
from miner.split.syntax.groups import HABIT, LineGroups
from miner.split.syntax.known import SURELY_LISTED, Known
from miner.split.syntax.sides import Sides
from miner.split.syntax.third_field import halves
from parsers.contract import UNNAMED

_FEWEST_ROWS = 4  # Fewer may share a name by chance.
# The reference knows 40% or more of most logs, and next to none of their titles.
_KNOWN_SHARE = 0.3
_VARIED = 0.8
# Log-odds that overturn "the artist comes first". A slight lean adds up in a long file, so the
# mean has to be clear too, and no row counts for more than a known name does.
_TURNING_SUM, _TURNING_MEAN, _MOST_FROM_A_ROW = 3.0, 0.5, 4.5


def _as_lines(draft: Draft, rows: np.ndarray, column: str) -> None:
    if rows.any():
        nothing = strings.blanks(int(rows.sum()))
        draft.set(rows, {"text": draft[column].take(rows), "artist": nothing, "title": nothing})


def lines_among_artists(draft: Draft, sample: np.ndarray) -> None:
    """Artists that read "Artist - Title", beside no title or always the same one, are lines."""
    files = draft.files[sample]
    dashed = files.mean(strings.matches(draft["artist"].take(sample), DASH)) >= HABIT
    if dashed.any():
        constant = (files.variety(draft["title"].take(sample)) == 1) & (files.sizes >= _FEWEST_ROWS)
        constant &= files.variety(draft["artist"].take(sample)) > 1
        untitled = draft.files.sum(draft.has("title")) == 0
        rows = (dashed & (untitled | constant))[draft.files.of]
        _as_lines(draft, rows & draft.has("artist") & ~draft.has("text"), "artist")


def _holds_artists(names: pa.Array, groups: LineGroups, known: Known) -> np.ndarray:
    """Whether each group has several known artists, and not one song that is named like one."""
    listed = known.credited(names) > SURELY_LISTED
    return (groups.mean(listed) >= _KNOWN_SHARE) & (
        groups[listed].variety(names.filter(listed)) > 1
    )


def _is_sender(draft: Draft, places: np.ndarray, credits: LineGroups, known: Known) -> np.ndarray:
    """Whether each name in the artist column stands beside other artists' tracks."""
    first, second, apart = halves(draft["title"].take(places), DASH)
    listed = _holds_artists(first, credits, known) | _holds_artists(second, credits, known)
    # No log plays one artist all day, each time from another album.
    timed = credits.mean(draft.rows["played_at"].iloc[places].notna().to_numpy()) == 1
    varied = np.minimum(credits.variety(first), credits.variety(second)) >= _VARIED * credits.sizes
    alone = credits.sizes == credits.mean(draft.files[places].sizes[draft.files.of[places]])
    unknown = credits.sum(known.credited(draft["artist"].take(places)) > SURELY_LISTED) == 0
    habit = unknown & (credits.mean(apart) >= HABIT) & (credits.sizes >= _FEWEST_ROWS)
    return habit & (listed | (timed & varied & alone))


def lines_among_titles(draft: Draft, sample: np.ndarray, known: Known) -> None:
    """A stream or a channel gives its own name as the artist, and "Artist - Title" as the title."""
    files = draft.files[sample]
    places = sample[
        (files.mean(strings.matches(draft["title"].take(sample), DASH)) >= HABIT)[files.of]
    ]
    if not len(places):
        return
    artists = draft["artist"].take(places)
    codes = combine(strings.encode(artists)[0], draft.files.of[places])
    senders = _is_sender(draft, places, LineGroups(codes, codes.max() + 1), known)[codes]
    names = pc.unique(artists.filter(senders))
    in_file = np.isin(draft.files.of, draft.files.of[places[senders]])
    _as_lines(
        draft, in_file & draft["artist"].where(lambda a: strings.find(a, names) >= 0), "title"
    )


def turn_unnamed(draft: Draft, sample: np.ndarray, known: Known) -> None:
    """Where a file names neither column, swap them if its titles are the likelier artists."""
    unnamed = draft.rows["shape"].iloc[sample].astype("str").str.endswith(UNNAMED).to_numpy(bool)
    places = sample[unnamed & draft.has("title")[sample]]
    if not len(places):
        return
    both = pa.concat_arrays([draft["artist"].take(places), draft["title"].take(places)])
    first, second = Sides(both, known).scores().reshape(2, -1)
    odds, files = np.clip(second - first, -_MOST_FROM_A_ROW, _MOST_FROM_A_ROW), draft.files[places]
    turned = (files.sum(odds) > _TURNING_SUM) & (files.mean(odds) > _TURNING_MEAN)
    rows = turned[draft.files.of] & draft.has("artist") & draft.has("title")
    draft.set(rows, {"artist": draft["title"].take(rows), "title": draft["artist"].take(rows)})
