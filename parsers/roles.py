"""Which column holds which field: by its name where the values agree, else by the values alone."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby, pairwise
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parsers import columns
from parsers.contract import FIELDS
from parsers.errors import InputError
from parsers.grid import Grid
from parsers.headings import is_sentence
from parsers.times import parse_times, sort_of_time

UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_JOINED = re.compile(r"\S\s+([-–—/|~:]+|by)\s+\S|\w[–—]\w|\w: \w").search
_COUNT = re.compile(r"\d{1,4}\.?").fullmatch
_LENGTH = re.compile(r"(?:0?0:)?(\d\d?):(\d\d)").fullmatch
_TIMELIKE = re.compile(r"(?!\d{4}\D\d+$)\D*\d+\D+\d").match
_VARIOUS = re.compile(r"(?i)various|v\.?a\.?$").match
_WORDY = re.compile(r"(?!https?:|\S+@\S+\.|\w:\\|/\w+/)(?!" + UUID + r").*[^\W\d_]").match
_UPKEEP = re.compile(r"(?i)add|modif|updat|last|releas|creat|import").search
_SCROBBLED = re.compile(r"\d\d [A-Z][a-z]{2} \d{4},? \d\d:\d\d|\d{10}").fullmatch
# The better a column says when a play was, the earlier it stands. "clock" needs a date beside it.
# Written date and time beat an epoch number, which loggers often compute in the wrong zone.
_TIME_SORTS = ("zoned", "stamp", "clock", "epoch")


class NoTracks(InputError):
    """The table is about something else, or its columns have to be named."""


def _mostly(values: Sequence[str], test: Callable[[str], object], share: float = 0.6) -> bool:
    return bool(values) and sum(bool(test(value)) for value in values) >= share * len(values)


def are_joined(values: Sequence[str]) -> bool:
    """Whether many of these hold both an artist and a title."""
    return _mostly([value for value in values if value], _JOINED, 0.3)


def _sort_of_column(values: Sequence[str]) -> str:
    sorts = [sort for value in values[:12] if (sort := sort_of_time(value))]
    return max(sorts, key=sorts.count) if len(sorts) * 2 > len(values[:12]) else ""


def _are_lengths(values: Sequence[str]) -> bool:
    """3:45, 4:02, 2:58 are lengths: clock times would run one way, or spread over the day."""
    found = [match for value in values if (match := _LENGTH(value))]
    if not found or len(found) < 0.8 * len(values):
        return False
    seconds = [int(match[1]) * 60 + int(match[2]) for match in found]
    steps = [(after - before) % 720 for before, after in pairwise(seconds)]  # 12:58 leads to 1:02.
    rises = [step < 360 for step in steps if step]
    one_way = max(sum(rises), len(rises) - sum(rises)) >= 0.8 * len(rises)
    return median(seconds) < 9 * 60 and not one_way


def _time_roles(grid: Grid, names: Sequence[str]) -> dict[str, str]:
    samples = {name: grid.sample(name) for name in names}
    sorts = {name: _sort_of_column(sample) for name, sample in samples.items()}
    roles: dict[str, str] = {}
    dates = [name for name in names if sorts[name] == "date"]
    # A spreadsheet's dates come with midnight attached.
    midnight = re.compile(r"[ T]0?0:00(:00(\.0+)?)?$").search
    dates += [name for name in names if sorts[name] == "stamp" and _mostly(samples[name], midnight)]
    for name in names:
        compact = _mostly(samples[name], re.compile(r"[0-2]\d\.?[0-5]\d(\.?[0-5]\d)?").fullmatch)
        if compact and set(dates) - {name} and (columns.meaning(name) or "?")[0] == "time":
            sorts[name] = "clock"
            dates = [other for other in dates if other != name]
        elif _are_lengths(samples[name]) and not (dates and len(samples[name]) < 10):
            sorts[name] = ""
            roles.setdefault("duration", name)
    # Last.fm's number is exact, while the text beside it drops the seconds and the zone.
    sorts |= {name: "zoned" for name in names if sorts[name] and "uts" in columns.words(name)}
    order = _TIME_SORTS if dates else (*_TIME_SORTS[:2], "epoch", "clock")
    times = [name for sort in order for name in names if sorts[name] == sort and name not in dates]
    if times:
        roles["time"] = times[0]
    if dates and (not times or sorts[times[0]] == "clock"):
        roles["date"] = dates[0]
    elif times and sorts[times[0]] == "clock" and _sort_of_column(samples[times[0]][:1]) != "clock":
        roles["date"] = times[0]  # Only the first row has the date, as in a DJ's session.
    return roles


def _paces_like_plays(values: Sequence[str]) -> bool:
    """Whether these are times that follow one another a song's length apart."""
    if len(values) < 4 or _sort_of_column(values) in ("", "date"):
        return False
    played = parse_times([""] * len(values), list(values), "day-first")["played_at"].to_numpy()
    steps = np.diff(played) / np.timedelta64(1, "m")
    return any(np.mean((way * steps >= 1) & (way * steps <= 15)) >= 0.7 for way in (1, -1))


def _unknown(grid: Grid, taken: Collection[str]) -> list[str]:
    return [name for name in grid.columns if name not in taken and not columns.meaning(name)]


def _variety(grid: Grid, name: str) -> int:
    return len(pc.unique(grid.columns[name][:5000]))


def _check_times(grid: Grid, field: str, names: Sequence[str]) -> None:
    """Refuse a log whose order would be lost. Years and counts are not meant as times of play."""
    for name in names:
        values = grid.sample(name)
        if _mostly(values, _TIMELIKE) and not _sort_of_column(values):
            raise InputError(
                f"column {name!r} holds {values[0]!r}, which is no known way to write a {field}; "
                f"write it as in 2024-03-31 14:05, or leave it out with --column {field}="
            )


def _is_rotation(grid: Grid, name: str) -> bool:
    """Automation logs call the pool that each song was drawn from its playlist."""
    values = grid.columns[name][:500].to_pylist()
    return 3 * len(list(groupby(values))) > len(values)


def _by_name(grid: Grid, given: Mapping[str, str]) -> dict[str, str]:
    found = columns.candidates([name for name in grid.columns if name not in given.values()])
    when = {field: found.pop(field, []) for field in ("time", "date")}
    when = {field: names for field, names in when.items() if given.get(field) != ""}
    timing = [name for names in when.values() for name in names]
    for name in found.get("title", [])[:]:  # "Track" may count the tracks, and "Nummer" too.
        may_count = len(found["title"]) > 1 and "title" not in name.lower()
        if may_count and _mostly(grid.sample(name), _COUNT, 0.9):
            found["title"].remove(name)
            found.setdefault("track_number", []).append(name)
    for field in ("mbid", "artist_mbid"):
        is_id = re.compile(UUID).match
        found[field] = [n for n in found.get(field, []) if _mostly(grid.sample(n), is_id)]
    is_path = re.compile(r"[/\\]").search
    found["folder"] = [n for n in found.get("folder", []) if _mostly(grid.sample(n), is_path)]
    roles = {
        field: next((name for name in names if grid.sample(name, 2)), names[0])
        for field, names in found.items()
        if names
    }
    if given.get("time"):
        dates = [name for name in timing if _sort_of_column(grid.sample(name)) == "date"]
        return roles | ({"date": dates[0]} if dates else {})
    times = _time_roles(grid, [*filter(None, [given.get("date")]), *timing])
    if "time" not in times and "time" in when:
        others = [name for name in _unknown(grid, given.values()) if not _UPKEEP(name)]
        if paced := [name for name in others if _paces_like_plays(grid.sample(name))]:
            times = _time_roles(grid, [*timing, *paced]) | {"time": paced[0]}
    if "time" not in times or _sort_of_column(grid.sample(times["time"])) == "clock":
        for field in sorted(when.keys() - times.keys()):
            _check_times(grid, field, [n for n in when[field] if not columns.is_wrapped(n)])
    if not times:
        counts = [n for n in timing if n.lower() == "time" and _mostly(grid.sample(n), _COUNT)]
        times = {"duration": counts[0]} if counts else {}
    if "time" in times and "list_name" in roles and _is_rotation(grid, roles["list_name"]):
        del roles["list_name"]
    return times | roles


def _starts_with_names(grid: Grid) -> bool:
    """Whether the first row is a header after all, in words that are not in the vocabulary."""
    first = {name: column[0].as_py() for name, column in grid.columns.items()}
    below = {name: column[1:40].to_pylist() for name, column in grid.columns.items()}
    numeric = re.compile(r"[-+$€£]?\d").match
    if not any(map(numeric, first.values())) and any(
        first[name] and _mostly(below[name], numeric, 1) for name in first
    ):
        return True
    rest = [value for values in below.values() for value in values]
    known = [cell for cell in first.values() if columns.meaning(cell)]
    lower = all(map(str.islower, first.values())) and not _mostly(rest, str.islower, 0.3)
    if lower or len(known) * 2 > len(first):
        return True
    # Capitalised words could be names, so they need a second sign.
    if len(first) < 2 or len(grid.lines) < 4 or not all(map(str.isalpha, first.values())):
        return False
    shouts = all(map(str.isupper, first.values())) and not _mostly(rest, str.isupper, 0.3)
    return shouts or any(_is_only_stranger(column) for column in grid.columns.values())


def _is_only_stranger(column: pa.ChunkedArray) -> bool:
    """Whether the first value never comes again, in a column whose others nearly all do."""
    counts = pc.value_counts(column[:5000]).field("counts").to_numpy()
    return bool(counts[0] == 1 and (counts == 1).sum() * 20 <= counts.sum())


def _by_content(grid: Grid, given: Mapping[str, str]) -> dict[str, str]:
    if not len(grid.lines) or (_starts_with_names(grid) and not given):
        return {}
    free = [name for name in grid.columns if name not in given.values()]
    counts = [name for name in free if _mostly(grid.sample(name), re.compile(r"\d{1,7}").fullmatch)]
    roles = _time_roles(grid, [name for name in free if name not in counts])
    if given.keys() & {"artist", "title", "text"}:
        return roles
    wordy = [
        name
        for name in free
        if _mostly(grid.sample(name), _WORDY, 0.3) and not _sort_of_column(grid.sample(name))
    ]
    variety = {name: _variety(grid, name) for name in wordy}
    if len(wordy) > 2:  # A station or a show has far fewer values than artists and titles.
        few = max(max(variety.values()) / 20, "time" in roles and max(variety.values()) > 4)
        wordy = [name for name in wordy if variety[name] > few]
    joined = [name for name in wordy if _mostly(grid.sample(name), _JOINED, 0.8)]
    if joined:
        return roles | {"text": joined[0]}
    if len(wordy) < 2:
        return roles | ({"artist": wordy[0]} if len(grid.columns) == len(wordy) == 1 else {})
    # Artists and albums recur more than titles do. Short of that evidence, the artist is first.
    title = max(wordy[:3], key=variety.__getitem__)
    title = title if variety[title] > 1.1 * variety[wordy[1]] + 2 else wordy[1]
    if len(wordy) > 2 and title == wordy[1]:  # Scrobblers write artist, album, title, time.
        scrobbled = "time" in roles and _mostly(grid.sample(roles["time"]), _SCROBBLED)
        is_last = scrobbled and free.index(roles["time"]) > free.index(wordy[2])
        title = wordy[2] if variety[wordy[2]] + is_last > variety[title] else title
    others = [name for name in wordy if name != title]
    return roles | {"title": title} | dict(zip(("artist", "album"), others, strict=False))


def _check_no_titles(grid: Grid, roles: Mapping[str, str]) -> None:
    """Refuse to read a table as artists alone if its titles may be under an unknown name."""
    for name in _unknown(grid, roles.values()):
        values = grid.sample(name)
        phrases = _mostly(values, _WORDY) and _mostly(values, lambda value: " " in value, 0.3)
        varied = _variety(grid, name) >= max(4, _variety(grid, roles["artist"]))
        if phrases and varied and not _sort_of_column(values) and not _mostly(values, is_sentence):
            raise NoTracks(
                f"found artists but no titles, unless column {name!r} holds them; "
                f"say so with --column title={name!r}, or that there are none with --column title="
            )


def _given(grid: Grid, wanted: Mapping[str, str]) -> dict[str, str]:
    """The user's choices, by the grid's own names. An empty name means that there is none."""
    names = {name.casefold(): name for name in grid.columns}
    numbered = {
        str(number): name if grid.has_header else f"column_{number}"
        for number, name in enumerate(grid.columns, 1)
    }
    names = {"": ""} | {n: name for n, name in numbered.items() if name in grid.columns} | names
    folded = {field: name.strip().casefold() for field, name in wanted.items() if field in FIELDS}
    return {field: names[name] for field, name in folded.items() if name in names}


def assign(grid: Grid, wanted: Mapping[str, str]) -> dict[str, str]:
    """Field -> column. Raises InputError if the grid holds no tracks."""
    given = _given(grid, wanted)
    for field in sorted(wanted.keys() & FIELDS.keys() - given.keys()):
        raise NoTracks(f"no column {wanted[field]!r} for --column {field}; found {grid.describe()}")
    roles = (_by_name if grid.has_header else _by_content)(grid, given) | given
    roles = {field: name for field, name in roles.items() if name}
    if "artist" not in roles and "title" in roles and "text" not in given:
        titles = grid.sample(roles["title"])
        credits = grid.sample(roles["album_artist"]) if "album_artist" in roles else []
        if "album_artist" in roles and not _mostly(
            credits, _VARIOUS, 0.5
        ):  # Spotify names no other artist.
            roles["artist"] = roles.pop("album_artist")
        elif are_joined(titles) or not (titles or columns.is_bare_name(roles["title"])):
            roles["text"] = roles.pop("title")
    if "text" in roles and "text" not in given and grid.has_header:
        texts = grid.sample(roles["text"])
        if texts and not are_joined(texts):
            del roles["text"]
    if not roles.keys() & {"artist", "text"} and "title" not in given:
        raise NoTracks(
            f"looked for columns of artists and titles, and found {grid.describe()}; "
            "name them with --column artist=NAME --column title=NAME, or --column text=NAME"
        )
    if not (roles.keys() | given.keys()) & {"title", "text"} and "artist" not in given:
        _check_no_titles(grid, roles)
    return roles
