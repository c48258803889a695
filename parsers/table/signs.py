"""What the reference, and the form of names, say about a column."""

from collections.abc import Iterable, Sequence

from parsers.contract import Options
from parsers.shared.headings import is_sentence
from parsers.table.cells import MANY, are_names, is_file, variety
from parsers.table.grid import SAMPLE, Grid, mostly
from parsers.vocabulary import fields
from parsers.vocabulary.separators import two_names

FEW_ARTISTS = 3
# In real tables the artists' mean odds lie above -0.3, and those of most titles below this.
TITLE_ODDS = -0.5
MANY_ROWS = 200  # For signs that each name gives only faintly.
_FEWEST_SHAPED = 5
_ABOUT_AS_VARIED = 0.8


def known_share(values: Iterable[str], options: Options) -> float:
    """The share of the distinct values that are known artists, if enough of them are."""
    names = sorted(set(values))
    if options.known_artists is None or len(names) < FEW_ARTISTS:
        return 0.0
    known = options.known_artists(names).sum()
    return known / len(names) if known >= max(FEW_ARTISTS, MANY * len(names)) else 0.0


def known_share_of_lines(lines: Sequence[str], options: Options) -> float:
    """The same for the likelier side of lines such as "Artist - Title"."""
    pairs = [two_names(line, strict=True) or ("", "") for line in lines]
    return max(known_share((pair[side] for pair in pairs), options) for side in (0, 1))


def column_of_artists(grid: Grid, names: Iterable[str], options: Options) -> str | None:
    """The column among these in which the reference knows many names, if there is one."""
    shares = {name: known_share(grid.sample(name), options) for name in names}
    return max(filter(shares.get, shares), key=shares.__getitem__, default=None)


def mean_odds(values: Iterable[str], options: Options) -> float:
    """How much these look like artists and not like titles; 0 if there is no telling."""
    names = sorted(set(values))
    if options.artist_odds is None or len(names) < _FEWEST_SHAPED:
        return 0.0
    return float(options.artist_odds(names).mean())


def may_hold_titles(grid: Grid, name: str, artist: str) -> bool:
    values = grid.sample(name)
    return (
        are_names(values)
        and variety(grid, name) >= _ABOUT_AS_VARIED * variety(grid, artist)
        and not mostly(values, is_sentence, MANY)
        and not mostly(values, is_file)
    )


def column_of_titles(grid: Grid, names: Iterable[str], artist: str, options: Options) -> str | None:
    """The first of the most varied among the columns that read like titles."""
    likely = [
        name
        for name in names
        if "album" not in fields.recognise(fields.words(name))
        and may_hold_titles(grid, name, artist)
        and mean_odds(grid.sample(name, MANY_ROWS), options) <= TITLE_ODDS
        and not repeats_artist(grid, name, artist)
    ]
    return max(likely, key=lambda name: variety(grid, name), default=None)


def repeats_artist(grid: Grid, name: str, artist: str) -> bool:
    """Whether most cells hold their row's artist, as "Creep - Radiohead" does."""
    cells, artists = (grid.columns[each][:SAMPLE].to_pylist() for each in (name, artist))
    echoes = sum(bool(by) and by in cell for cell, by in zip(cells, artists, strict=True))
    return 2 * echoes > len(cells)
