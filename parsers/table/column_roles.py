"""Which column holds which field: by its name where the values agree, else by the values alone."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from parsers.contract import FIELDS
from parsers.errors import NoTracks
from parsers.shared.headings import is_sentence
from parsers.table.grid import Grid, mostly
from parsers.table.time_columns import check_times, paces_like_plays, sort_of_column, time_roles
from parsers.vocabulary import fields
from parsers.vocabulary.words import BUILT_IN, MEDIA_ENDING

UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_JOINED = re.compile(r"\S\s+([-–—/|~:]+|by)\s+\S|\w[–—]\w|\w: \w").search
_COUNT = re.compile(r"\d{1,4}\.?").fullmatch
_WHOLE = re.compile(r"\d{1,9}(\.0?)?|\d{1,3}([,.' \xa0]\d{3}){1,2}").fullmatch
_VARIOUS = re.compile(BUILT_IN.whole("various")).match
_WORDY = re.compile(r"(?!https?:|\S+@\S+\.|\w:\\|/\w+/)(?!" + UUID + r").*[^\W\d_]").match
_UPKEEP = re.compile(r"(?i)add|modif|updat|last|releas|creat|import").search
_SCROBBLED = re.compile(r"\d\d [A-Z][a-z]{2} \d{4},? \d\d:\d\d|\d{10}").fullmatch


def are_joined(values: Sequence[str]) -> bool:
    """Whether many of these hold both an artist and a title."""
    return mostly([value for value in values if value], _JOINED, 0.3)


def _unknown(grid: Grid, taken: Collection[str]) -> list[str]:
    return [name for name in grid.columns if name not in taken and not fields.meaning(name)]


def _variety(grid: Grid, name: str) -> int:
    return len(pc.unique(grid.columns[name][:5000]))


def _is_rotation(grid: Grid, name: str) -> bool:
    """Automation logs call the pool that each song was drawn from its playlist."""
    values = grid.columns[name][:500].to_pylist()
    return 3 * len(list(groupby(values))) > len(values)


def _by_name(grid: Grid, given: Mapping[str, str]) -> dict[str, str]:
    found = fields.candidates([name for name in grid.columns if name not in given.values()])
    when = {field: found.pop(field, []) for field in ("time", "date")}
    when = {field: names for field, names in when.items() if given.get(field) != ""}
    timing = [name for names in when.values() for name in names]
    for name in found.get("title", [])[:]:  # "Track" may count the tracks, and "Nummer" too.
        may_count = len(found["title"]) > 1 and "title" not in name.lower()
        if may_count and mostly(grid.sample(name), _COUNT, 0.9):
            found["title"].remove(name)
            found.setdefault("track_number", []).append(name)
    for field in ("mbid", "artist_mbid"):
        is_id = re.compile(UUID).match
        found[field] = [n for n in found.get(field, []) if mostly(grid.sample(n), is_id)]
    is_path = re.compile(r"[/\\]").search
    found["folder"] = [n for n in found.get("folder", []) if mostly(grid.sample(n), is_path)]
    is_file = re.compile(rf"[/\\]|\.{MEDIA_ENDING}$").search
    found["location"] = [n for n in found.get("location", []) if mostly(grid.sample(n), is_file)]
    # In a list a position is the row's place, and on a disc it is the track's number as well.
    places = [
        n for n in found.get("track_number", []) if fields.words(n) in (["position"], ["pos"])
    ]
    found["position"] = found.get("position", []) + places
    for field in ("plays", "position"):
        found[field] = [n for n in found.get(field, []) if mostly(grid.sample(n), _WHOLE, 0.9)]
    roles = {
        field: next((name for name in names if grid.sample(name, 2)), names[0])
        for field, names in found.items()
        if names
    }
    if given.get("time"):
        dates = [name for name in timing if sort_of_column(grid.sample(name)) == "date"]
        return roles | ({"date": dates[0]} if dates else {})
    times = time_roles(grid, [*filter(None, [given.get("date")]), *timing])
    if "time" not in times and "time" in when:
        others = [name for name in _unknown(grid, given.values()) if not _UPKEEP(name)]
        called = [name for name in others if fields.ends_with_a_time(name)]
        if called and "time" in (found_times := time_roles(grid, [*timing, *called])):
            times = found_times
        elif paced := [name for name in others if paces_like_plays(grid.sample(name))]:
            times = time_roles(grid, [*timing, *paced]) | {"time": paced[0]}
    if "time" not in times or sort_of_column(grid.sample(times["time"])) == "clock":
        for field in sorted(when.keys() - times.keys()):
            check_times(grid, field, [n for n in when[field] if not fields.is_wrapped(n)])
    if not times:
        counts = [n for n in timing if n.lower() == "time" and mostly(grid.sample(n), _COUNT)]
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
        first[name] and mostly(below[name], numeric, 1) for name in first
    ):
        return True
    rest = [value for values in below.values() for value in values]
    known = [cell for cell in first.values() if fields.meaning(cell)]
    lower = all(map(str.islower, first.values())) and not mostly(rest, str.islower, 0.3)
    if lower or len(known) * 2 > len(first):
        return True
    # Capitalised words could be names, so they need a second sign.
    if len(first) < 2 or len(grid.lines) < 4 or not all(map(str.isalpha, first.values())):
        return False
    shouts = all(map(str.isupper, first.values())) and not mostly(rest, str.isupper, 0.3)
    return shouts or any(_is_only_stranger(column) for column in grid.columns.values())


def _is_only_stranger(column: pa.ChunkedArray) -> bool:
    """Whether the first value never comes again, in a column whose others nearly all do."""
    counts = pc.value_counts(column[:5000]).field("counts").to_numpy()
    return bool(counts[0] == 1 and (counts == 1).sum() * 20 <= counts.sum())


def _by_content(grid: Grid, given: Mapping[str, str]) -> dict[str, str]:
    if not len(grid.lines) or (_starts_with_names(grid) and not given):
        return {}
    free = [name for name in grid.columns if name not in given.values()]
    counts = [name for name in free if mostly(grid.sample(name), re.compile(r"\d{1,7}").fullmatch)]
    roles = time_roles(grid, [name for name in free if name not in counts])
    if given.keys() & {"artist", "title", "text"}:
        return roles
    wordy = [
        name
        for name in free
        if mostly(grid.sample(name), _WORDY, 0.3) and not sort_of_column(grid.sample(name))
    ]
    variety = {name: _variety(grid, name) for name in wordy}
    if len(wordy) > 2:  # A station or a show has far fewer values than artists and titles.
        few = max(max(variety.values()) / 20, "time" in roles and max(variety.values()) > 4)
        wordy = [name for name in wordy if variety[name] > few]
    joined = [name for name in wordy if mostly(grid.sample(name), _JOINED, 0.8)]
    if joined:
        return roles | {"text": joined[0]}
    if len(wordy) < 2:
        return roles | ({"artist": wordy[0]} if len(grid.columns) == len(wordy) == 1 else {})
    # Artists and albums recur more than titles do. Short of that evidence, the artist is first.
    title = max(wordy[:3], key=variety.__getitem__)
    title = title if variety[title] > 1.1 * variety[wordy[1]] + 2 else wordy[1]
    if len(wordy) > 2 and title == wordy[1]:  # Scrobblers write artist, album, title, time.
        scrobbled = "time" in roles and mostly(grid.sample(roles["time"]), _SCROBBLED)
        is_last = scrobbled and free.index(roles["time"]) > free.index(wordy[2])
        title = wordy[2] if variety[wordy[2]] + is_last > variety[title] else title
    others = [name for name in wordy if name != title]
    return roles | {"title": title} | dict(zip(("artist", "album"), others, strict=False))


def _check_no_titles(grid: Grid, roles: Mapping[str, str]) -> None:
    """Refuse to read a table as artists alone if its titles may be under an unknown name."""
    for name in _unknown(grid, roles.values()):
        values = grid.sample(name)
        phrases = mostly(values, _WORDY) and mostly(values, lambda value: " " in value, 0.3)
        varied = _variety(grid, name) >= max(4, _variety(grid, roles["artist"]))
        if phrases and varied and not sort_of_column(values) and not mostly(values, is_sentence):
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
        if "album_artist" in roles and not mostly(
            credits, _VARIOUS, 0.5
        ):  # Spotify names no other artist.
            roles["artist"] = roles.pop("album_artist")
        elif are_joined(titles) or not (titles or fields.is_bare_name(roles["title"])):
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
