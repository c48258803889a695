"""The user's corrections. They have the review table's columns, so its rows can be pasted in."""

import pandas as pd

from miner.core import strings
from miner.core.keys import name_key, name_keys
from miner.split import notes
from parsers.errors import InputError

COLUMNS = ("decision", "level", "artist", "name", "into")

# The keys of the words that a user may write, and what each means.
_DECISIONS = {
    **dict.fromkeys(("merge", "merged", "join"), "merge"),
    **dict.fromkeys(("apart", "keepapart", "keptapart", "separate"), "apart"),
    **dict.fromkeys(("rename", "renamed"), "rename"),
    **dict.fromkeys(("ignore", "ignored"), "ignore"),
    **dict.fromkeys(("keep", "leave", "leavealone", "leavethisalone"), "keep"),
    **dict.fromkeys(("music", "ismusic", "thisismusic"), "music"),
    **dict.fromkeys(("pin", "genre"), "pin"),
}
_LEVELS = {
    **{"artist": "artist", "song": "song", "title": "song", "album": "album"},
    **dict.fromkeys(("genre", "style", "cluster"), "genre"),
}
_LEVELS_OF_DECISION = {
    **dict.fromkeys(("merge", "rename"), ("artist", "song", "album", "genre")),
    **dict.fromkeys(("apart", "keep", "ignore"), ("artist", "song", "album")),
    **dict.fromkeys(("music", "pin"), ("artist", "song")),
}
_ABOUT_ONE_NAME = ("ignore", "keep", "music")
_NOTES_BY_NAME = (*notes.NOT_MUSIC, notes.NO_ARTIST, notes.NO_TITLE, notes.BOILERPLATE)


def _meanings(decision: str, level: str) -> tuple[str, str]:
    if name_key(decision) not in _DECISIONS:
        choices = ", ".join(_LEVELS_OF_DECISION)
        raise InputError(f"the decision {decision!r} must be one of {choices}")
    decision = _DECISIONS[name_key(decision)]
    levels = _LEVELS_OF_DECISION[decision]
    if _LEVELS.get(name_key(level)) not in levels:
        raise InputError(f"the level {level!r} must be one of {', '.join(levels)} for {decision}")
    return decision, _LEVELS[name_key(level)]


def checked_rule(decision: str, level: str, artist: str, name: str, into: str) -> tuple[str, ...]:
    """One row of corrections in its standard words, with `level` filled in."""
    decision, level = _meanings(decision, level or ("song" if artist and name else "artist"))
    if level in ("artist", "genre"):
        artist, name = "", name or artist
    elif not artist:
        raise InputError(f"write the artist of the {level} {name!r} under `artist`")
    if not name:
        raise InputError("write the spelling to correct under `name`")
    if decision == "apart" and not into:
        decision = "keep"
    if decision in _ABOUT_ONE_NAME:
        into = name
    if not into:
        raise InputError(f"write the other name for {name!r} under `into`")
    return decision, level, artist, name, into


def is_about_genres(corrections: pd.DataFrame) -> pd.Series:
    return (corrections["level"] == "genre") | (corrections["decision"] == "pin")


def with_music_restored(rows: pd.DataFrame, corrections: pd.DataFrame) -> pd.DataFrame:
    """The rows that the user calls music lose the note that their names had earned."""
    rules = corrections[corrections["decision"] == "music"]
    if rules.empty:
        return rows
    noted = strings.is_among(rows["note"], _NOTES_BY_NAME)
    artist, title = (name_keys(rows[field][noted]) for field in ("artist", "title"))
    songs, artists = (rules[rules["level"] == level] for level in ("song", "artist"))
    wanted = name_keys(songs["artist"]) + "\t" + name_keys(songs["name"])
    told = (artist + "\t" + title).isin(wanted)
    # A call for an artist says nothing of a title that is missing or shared by many.
    about_title = strings.is_among(rows["note"], (notes.NO_TITLE, notes.BOILERPLATE))[noted]
    told |= artist.isin(name_keys(artists["name"])) & ~about_title
    noted[noted] = told.to_numpy()
    note = strings.choose(~noted, strings.array(rows["note"]), "")
    return rows.assign(note=strings.series(note, rows.index))
