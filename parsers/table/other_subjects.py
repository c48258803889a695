"""Whether a table without a header is about something else than music."""

import re

from parsers.contract import Options
from parsers.shared.headings import is_sentence
from parsers.table.cells import MANY, are_names
from parsers.table.grid import SURPLUS, Grid, mostly
from parsers.table.signs import MANY_ROWS, TITLE_ODDS, mean_odds
from parsers.table.time_columns import paces_like_plays
from parsers.table.unnamed_columns import Roles

_FEWEST_ROWS = 4
_FEWEST_KNOWN = 2
_MANY_NAMES = 20
_NO_NAMES = -0.1  # Mean odds. Names in scripts of which nothing is known have 0.
_NO_ARTISTS = "no column that reads like artists"
# In real lists about a third of the titles are one word, and few are shared by several artists.
_ONE_WORD_SHARE, _SHARED_TITLES = 0.8, 0.5
_is_one_word = re.compile(r"[A-Za-zÀ-ӿ]+").fullmatch  # In scripts that have spaces.
_is_of_business = re.compile(
    r"\S+@\S+\.\w+|[$€£] ?[\d.,]+|[\d.,]+ ?[$€£]|\+\d[\d ()-]{7,}|\(?\d{3}\)?[ -]\d{3}-\d{4}"
).fullmatch


def _names_artists(grid: Grid, options: Options) -> bool:
    """Whether the reference knows many names in some column. Without one, it may be so."""
    if options.known_artists is None:
        return True
    columns = (sorted(set(grid.sample(name))) for name in grid.columns)
    return any(
        (options.known_artists(names) == 1).sum()
        >= max(min(_FEWEST_KNOWN, len(names)), MANY * len(names))
        for names in columns
        if are_names(names)
    )


def _are_no_artists(grid: Grid, name: str, options: Options) -> bool:
    """Names of which none is known, and which read like titles: games, films or albums."""
    names = sorted(set(grid.sample(name, MANY_ROWS)))
    if not names or options.known_artists is None or (options.known_artists(names) == 1).any():
        return False
    return mean_odds(names, options) < (_NO_NAMES if len(names) >= _MANY_NAMES else TITLE_ODDS)


def _sign(grid: Grid, roles: Roles, options: Options) -> str:
    if any(mostly(grid.sample(name), _is_of_business) for name in grid.columns if name != SURPLUS):
        return "prices or people's addresses"
    artists, titles = (grid.sample(roles[field]) for field in ("artist", "title"))
    if len(titles) < _FEWEST_ROWS:
        return ""
    if len(set(titles)) <= _SHARED_TITLES * len(set(artists)):
        return "a few categories in place of titles"
    if len(set(titles)) >= _FEWEST_ROWS and mostly(titles, _is_one_word, _ONE_WORD_SHARE):
        return "single words in place of titles"
    if sum(mostly(grid.sample(name), is_sentence) for name in grid.columns) > 1:
        return "columns of running text"
    if grid.is_sparse(roles["artist"]):
        return "mostly empty cells in place of artists"
    is_other = all(_are_no_artists(grid, roles[field], options) for field in ("artist", "title"))
    return _NO_ARTISTS if is_other else ""


def other_subject(grid: Grid, roles: Roles, options: Options) -> str:
    """What speaks against tracks, if nothing speaks for them. Unknown artists alone do not."""
    if not roles.keys() >= {"artist", "title"}:
        return ""
    artists, titles = (set(grid.sample(roles[field])) for field in ("artist", "title"))
    if len(artists) >= _MANY_NAMES and len(titles) <= _SHARED_TITLES * len(artists):
        return "a few categories in place of titles"  # Known artists, with their countries.
    if not (sign := _sign(grid, roles, options)) or _names_artists(grid, options):
        return ""
    if "duration" in roles and sign != _NO_ARTISTS:
        return ""
    return "" if "time" in roles and paces_like_plays(grid.sample(roles["time"])) else sign
