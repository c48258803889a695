"""Where the plays are in nested data, and what the objects around them say about them.

Objects at one path are examined together, so the work in Python goes by paths and not by rows.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from parsers import limits
from parsers.errors import InputError
from parsers.table.flatten import Cells, Record, field_of, flatten
from parsers.values.times import sort_of_time
from parsers.vocabulary import fields

_SAMPLE = 60
LABEL = "\0"  # Holds the key under which a record stood in a map.
_ITEMS = ("items", "plays", "spins", "entries", "playlist", "tracklist", "history")
# Whether objects with these columns, found under this key, are plays.
Test = Callable[[Cells, str], bool]


@dataclass
class Plays:
    """Objects at one path. `owners` numbers the enclosing object of each, at the present level."""

    records: list[Record]
    owners: list[int]
    path: list[str]
    fields: set[str]
    listed: bool = False
    context: Cells = field(default_factory=dict)


def _alike(first: Any, second: Any) -> bool:
    first, second = (v[0] if isinstance(v, list) and v else v for v in (first, second))
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return first == [] or second == []
    return len(first.keys() & second.keys()) * 2 >= max(1, min(len(first), len(second)))


def _members(value: Any) -> list[Record] | None:
    """The objects in a list, or in a map from ids, dates or names to objects or lists."""
    if isinstance(value, list):
        return [
            item if isinstance(item, dict) else {"items": item}
            for item in value
            if isinstance(item, dict | list)
        ]
    if not isinstance(value, dict) or len(value) < 2:
        return None
    first = next(iter(value.values()))
    if not all(type(item) is type(first) and _alike(first, item) for item in value.values()):
        return None
    if any(field_of(key) and not any(map(str.isdigit, key)) for key in list(value)[:_SAMPLE]):
        return None
    return [
        (item if isinstance(item, dict) else {"items": item}) | {LABEL: key}
        for key, item in value.items()
    ]


def _children(nodes: list[Record]) -> Iterator[tuple[str, list[Record], list[int], bool]]:
    """For each key that holds objects: those, the node of each, and whether they come in lists."""
    groups: dict[str, tuple[list[Record], list[int]]] = {}
    listed = set()
    for owner, node in enumerate(nodes):
        for key, value in node.items():
            if isinstance(value, dict | list):
                members = _members(value)
                if members is not None:
                    listed.add(key)
                records, owners = groups.setdefault(key, ([], []))
                records += [value] if members is None else members  # type: ignore[list-item]
                owners += [owner] * (len(records) - len(owners))
    for key, (records, owners) in groups.items():
        if records:
            yield key, records, owners, key in listed


def _sample(nodes: list[Record]) -> list[Record]:
    return nodes[: _SAMPLE // 2] + nodes[_SAMPLE // 2 :: len(nodes) // _SAMPLE + 1]


def _unwrapped(cells: Cells) -> Cells:
    return {name: values for name, values in cells.items() if not fields.is_wrapped(name)}


def _names_tracks(key: str) -> bool:
    return field_of(key) == "title" or key.lower().endswith(_ITEMS)


def _as_lists(plays: Plays, cells: Cells, key: str, count: int) -> Cells:
    """What each enclosing object is to its plays: an album, a day, a playlist or a station."""
    found, role = fields.recognise(list(cells)), field_of(key)
    held = {field: cells[name] for field, name in found.items()}
    names = held.get("title") or cells.get(LABEL) or [""] * count
    timed, several = "time" in plays.fields, len(set(plays.owners)) > 1
    has_artist = "artist" in found.get("artist", "").lower() and role != "list_name"
    if role in ("station", "programme") and any(names):
        return {role: names}
    if not timed and (role == "album" or "album" in held or has_artist):
        plays.context.pop("playlist", None)  # The discs of one release are one list.
        titles = held.get("album", names)
        album = {"album": titles, "compilation": _told_apart(cells.get("id", titles))}
        return album | ({"album artist": held["artist"]} if has_artist else {})
    for dates in filter(None, (held.get("date"), held.get("time"), names)):
        if sort_of_time(dates[0]) == "date" and (timed or (several and "title" not in held)):
            return {"date": dates}
    if timed:
        return {"playlist": cells[LABEL]} if several and LABEL in cells else {}
    owned = "title" in held and any(name.startswith(("creator", "owner")) for name in cells)
    if "compilation" in plays.context or not (several or owned or role == "list_name"):
        return {}
    kind = "compilation" if fields.names_a_set(key) else "playlist"
    return {kind: _told_apart(held.get("list_name", names))}


def _inherit(plays: Plays, nodes: list[Record], key: str) -> None:
    """Give plays what the objects around them say, unless they or a nearer object say it."""
    cells = _unwrapped(flatten(nodes))
    shared = ("station", "programme", *(() if plays.listed else ("date", "time")))
    offered = {f: cells[name] for f, name in fields.recognise(list(cells)).items() if f in shared}
    for name, values in (offered | _as_lists(plays, cells, key, len(nodes))).items():
        if field_of(name) not in plays.fields and name not in plays.context:
            plays.context[name] = [values[owner] for owner in plays.owners]


def _told_apart(names: list[str]) -> list[str]:
    if all(names) and len(set(names)) == len(names):
        return names
    return [f"{name} #{number}".strip() for number, name in enumerate(names, 1)]


def _within(
    nodes: list[Record], path: list[str], test: Test, is_play: bool, lists_only: bool
) -> list[Plays]:
    """The plays inside these objects. Inside what looks like a play, only track lists count."""
    found = []
    for key, children, owners, listed in _children(nodes):
        if is_play and field_of(key) in ("artist", "album", "album_artist"):
            continue
        for plays in _search(children, [*path, key], test, (is_play or lists_only) and not listed):
            if not is_play or any(map(_names_tracks, plays.path[len(path) :])):
                plays.owners = [owners[owner] for owner in plays.owners]
                plays.listed |= listed
                found.append(plays)
    return found


def _search(nodes: list[Record], path: list[str], test: Test, lists_only: bool) -> list[Plays]:
    if len(path) > limits.MAX_DEPTH:
        raise InputError(f"nested deeper than the limit of {limits.MAX_DEPTH} levels; flatten it")
    key, sample = path[-1], _sample(nodes)
    cells = flatten(sample)
    is_play = test(_unwrapped(cells), key)
    here = Plays(nodes, list(range(len(nodes))), path, set(fields.candidates(list(cells))))
    found = _within(sample, path, test, is_play, lists_only)
    if not found:
        # A playlist has a title and a creator too, even while its list of tracks is empty.
        is_list = any(value == [] and field_of(name) == "title" for name, value in nodes[0].items())
        return [here] if is_play and not lists_only and not is_list else []
    if len(found) == 1 and not found[0].listed and test(cells, key):
        return [here]  # Each play is in a wrapper, perhaps with its time outside.
    if len(sample) < len(nodes):
        found = _within(nodes, path, test, is_play, lists_only)
    for plays in found:
        _inherit(plays, nodes, key)
    return found


def find_plays(values: list[Any], test: Test) -> list[Plays]:
    """The groups of plays in top-level values. Beside timed groups, the others are suggestions."""
    nodes = _members(values[0]) if len(values) == 1 else None
    nodes = _members(values) if nodes is None else nodes
    found = _search(nodes, [""], test, lists_only=False) if nodes else []
    return [plays for plays in found if "time" in plays.fields] or found
