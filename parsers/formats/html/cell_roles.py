"""Which text in a row is the time, the artist, the title or the album."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

from parsers.formats.html.rows import FIELDS, Cell
from parsers.shared.headings import CLOCK, find_date
from parsers.tracks import Track
from parsers.vocabulary.fields import is_surely_an_artist, meaning, recognise

_CLOCK = re.compile(
    rf"(?i)(?:\d\d? (?=[a-z]{{3}}))?(?:[^\W\d]+\W+){{0,2}}"
    rf"[\[(]?({CLOCK}|\d\d\.[0-5]\d(?= uhr))[\])]?"
    r"(?: ?(?:uhr|uur|h|[ecmp][sd]?t|gmt|utc|bst|ces?t))?\W*"
)
_LENGTH = re.compile(r"[\[(]?(\d\d?:[0-5]\d)[\])]?")
_NUMBER = re.compile(r"#?([A-D]?\d{1,3})[.)]?")
_AGO = re.compile(
    r"(?i)(?:il y a|vor|hace|há) (\d+|une?|einer?) ?(\w+)|(\d+|an?) ?(\w+) (?:ago|fa|geleden)\b"
)
_JOINER = re.compile(r"(?i)\W*(by|par|von|de|di|door|from|on|aus)?\W*")
TWO_NAMES = re.compile(r"\S [-–—/] \S|\S ?[–—] ?\S| by [^a-z]|\S,? [\"“]\S.*[\"”]")
_LABELLED = re.compile(r"([^\W\d][\w ]{1,15}?)(?: ?: | ?:?$)")
_NAMES = ("artist", "title", "album")
_WRAPPINGS = (
    *(r"[-–—|/:·•,]\s*(.*)", r"(.*?)\s*[-–—|/:·•,(\[]", r"(?:by|par|von|from) (.*)"),
    *(r"[\"“«'‘]\s*(.*?),?\s*[\"”»'’]", r"[(\[]([^()\[\]]*)[)\]]"),
)
MOST = 0.7


def share(test: Callable[[str], object], texts: Iterable[str]) -> float:
    results = [bool(test(text)) for text in texts]
    return sum(results) / max(len(results), 1)


def minutes(text: str) -> int:
    """Minutes since midnight of the first clock time in a text."""
    clock = re.search(
        r"(?i)(\d\d?) ?[:h.] ?(\d\d)(?::\d\d)? ?([ap](?=\.?m))?", text.replace(find_date(text), "")
    )
    if clock is None:
        return 0
    hour = int(clock[1]) % 12 + 12 * (clock[3] in "pP") if clock[3] else int(clock[1])
    return 60 * hour + int(clock[2])


def _age(text: str) -> float:
    """Minutes, of "36 mins ago" and its like."""
    found = _AGO.search(text)
    if found is None:
        return 0
    count, unit = found[1] or found[3], (found[2] or found[4]).lower()
    units = (("sec", "sek", "seg"), 1 / 60), (("m",), 1), (("h", "stu", "or", "uu"), 60)
    return (int(count) if count.isdecimal() else 1) * next(
        (n for s, n in units if unit.startswith(s)), 1440
    )


def _is_stamp(text: str) -> bool:
    date = find_date(text)
    return bool(date and len(text) < 50 and re.search(CLOCK, text.replace(date, "").lstrip("T")))


def _by_content(texts: list[str], named: str) -> str:
    """The field of values that are not names, or nothing."""
    if share(_AGO.search, texts) >= MOST and named not in _NAMES:
        return "age"
    if share(_is_stamp, texts) >= MOST and named not in _NAMES:
        return "time"
    if share(_LENGTH.fullmatch, texts) >= MOST and named != "duration" and len(texts) > 2:
        # Times of play creep forwards or backwards. Lengths, read as times, jump by hours.
        steps = [(b - a + 720) % 1440 - 720 for a, b in pairwise(map(minutes, texts))]
        creeping = max(sum(0 <= sign * step <= 45 for step in steps) for sign in (1, -1))
        late = named == "time" and share(lambda text: minutes(text) > 600, texts) > 0.5
        if late or creeping >= MOST * len(steps):
            return "time"
        # Values that only ever rise are a schedule's hours or the cues of a mix.
        return "other" if len(steps) > 3 and sorted(texts, key=minutes) == texts else "duration"
    if share(_CLOCK.fullmatch, texts) >= MOST and not (named in _NAMES and len(texts) < 3):
        return "duration" if named == "duration" else "time"
    if share(lambda text: len(find_date(text)) > len(text) / 2, texts) >= MOST:
        return "date" if named not in _NAMES else ""
    if share(_NUMBER.fullmatch, texts) == 1 and (len(texts) > 2 or not named):
        return "track_number"
    return "other" if named in ("time", "date") else ""


def _use_header(rows: list[list[Cell]]) -> None:
    """Name cells by the header above them, and blank the headers."""
    columns: dict[int, str] = {}
    headers = [[cell.text for cell in cells] for cells in rows if len(cells) > 1][:1]
    for cells in rows:
        texts = [cell.text for cell in cells]
        header = recognise(texts) if len(texts) > 1 and max(map(len, texts)) < 40 else {}
        marked = bool(cells) and all(cell.slot[0].startswith("th") for cell in cells)
        # Further down, "Time" by "The Band" is a song.
        plain = texts in headers and len(header) >= max(2, len(texts) / 2)
        if {"artist", "title", "text"} & set(header) and (marked or plain):
            fields = {name: field for field, name in header.items()}
            columns = {cell.column: "other" for cell in cells}
            columns |= {cell.column: fields[cell.text] for cell in cells if cell.text in fields}
            cells.clear()
        elif marked:
            cells.clear()
        with_artist = {cell.column for cell in cells if cell.field == "artist"}
        for cell in cells if len({cell.column for cell in cells}) > 1 else ():
            field = columns.get(cell.column, "")
            # One column may hold both the title and, marked as such, its artist.
            beside = cell.field == "title" and cell.column in with_artist
            if field in (*FIELDS, "track_number") and not (beside or cell.field in _NAMES[::2]):
                cell.field = field
            elif field == "text" and not cell.field:
                cell.field = "title"
            elif field and not cell.field:
                cell.field = "other"


def _use_labels(rows: list[list[Cell]]) -> None:
    """'Album: Blue' names its own field, where other rows have that label too."""
    found = [[_LABELLED.match(cell.text) for cell in cells] for cells in rows]
    counts = Counter(label[1] for labels in found for label in labels if label)
    performer = any(is_surely_an_artist(name) for name, n in counts.items() if n >= len(rows) / 3)
    for cells, labels in zip(rows, found, strict=True):
        for cell, after, label in zip(cells, [*cells[1:], None], labels, strict=False):
            sense = label and counts[label[1]] >= max(2, len(rows) / 3) and meaning(label[1])
            # Without a colon, a label is in every row and is not itself marked as a name.
            if (
                label
                and ":" not in label[0]
                and (cell.field or counts[label[1]] < max(3, MOST * len(rows)))
            ):
                continue
            if label and sense and sense[0] in FIELDS:
                writer = performer and sense[0] == "artist" and not is_surely_an_artist(label[1])
                cell.text, cell.field = cell.text[label.end() :], "other" if writer else sense[0]
                if after and not cell.text:
                    after.field = cell.field
        cells[:] = [cell for cell in cells if cell.text]


def _join_pieces(cells: list[Cell]) -> None:
    """Put together what styling took apart: '9:05' and 'PM', or 'Artist', '-' and 'Title'."""
    joined = cells[:1]
    for cell in cells[1:]:
        last = joined[-1]
        dashed = cell.text[0] in "-–—" or last.text[-1] in "-–—"
        unnamed = not (
            last.field or cell.field or _CLOCK.fullmatch(last.text) or _NUMBER.fullmatch(last.text)
        )
        inline = len(last.slot) == 1 or len(cell.slot) == 1 or last.column == cell.column
        if (dashed and inline and (unnamed or last.field == cell.field == "title")) or (
            cell.text.lower() in ("am", "pm") and last.text[-1].isdigit()
        ):
            last.text += " " + cell.text
        else:
            joined.append(cell)
    cells[:] = joined


def _outer(cell: Cell) -> tuple[str, ...]:
    """The slot, whether or not this row happens to make a link of it."""
    return (
        *(step for step in cell.slot[:-1] if not step.startswith("a.")),
        cell.slot[-1],
        cell.field,
    )


def _settle_slots(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Correct each slot's field by its content. Gives the unnamed slots that may hold names."""
    slots: defaultdict[tuple[str, ...], list[Cell]] = defaultdict(list)
    for cells in rows:
        seen: Counter[tuple[str, ...]] = Counter()
        for cell in cells:
            seen[place := _outer(cell)] += 1
            slots[*place, str(seen[place])].append(cell)
    free, count = [], sum(map(bool, rows))
    for slot in slots.values():
        texts, named = [cell.text for cell in slot], slot[0].field
        fixed = len(texts) > 2 and len(set(texts)) == 1
        field = _by_content(texts, named)
        if fixed and not field:
            field = named if named not in ("", "title") else "other"
        elif not named and share(_JOINER.fullmatch, texts) >= MOST:
            field = "other"
        for cell in slot:
            cell.field = field or named
        if not (field or named) and len(slot) >= count / 2:
            free.append(slot)
    return free


def _name_free_slots(rows: list[list[Cell]], free: list[list[Cell]]) -> None:
    """Unnamed texts are the names still missing; the artist leads unless something says not."""
    count = sum(map(bool, rows))
    have = Counter(field for cells in rows for field in {cell.field for cell in cells})
    missing = [field for field in _NAMES if have[field] < count / 2]
    if missing[:1] == ["album"]:
        return
    lines = bool(free) and share(TWO_NAMES.search, (cell.text for cell in free[0])) >= MOST
    if missing[:2] == ["artist", "title"] and len(free) > 1 and not lines:
        first, second = (len({cell.text for cell in slot}) / len(slot) for slot in free[:2])
        texts = [" ".join(cell.text for cell in cells) for cells in rows if cells]
        by = share(re.compile(r" (by|par|von) ").search, texts) >= MOST
        quoted = (
            share(re.compile(r"^[\"“«].*[\"”»]$").match, (cell.text for cell in free[0])) >= MOST
        )
        if by or quoted or second < 0.8 * first:
            missing[:2] = "title", "artist"
    elif missing[:1] == ["artist"] and "title" not in missing:
        titles = (cell.text for cells in rows for cell in cells if cell.field == "title")
        if share(TWO_NAMES.search, titles) >= MOST:
            return
    elif missing[:2] == ["artist", "title"]:
        missing = ["title"]
    for slot, field in zip(free, missing, strict=False):
        for cell in slot:
            cell.field = field


def _field_and_text(cell: Cell) -> tuple[str, str]:
    if (
        re.search(r"\d:\d\d", stated := str(cell.element.get("datetime", "")))
        and cell.field != "duration"
    ):
        return "time", stated
    if cell.field == "time" and _is_stamp(tip := str(cell.element.get("title", ""))):
        return "time", tip
    if cell.field != "time" or _is_stamp(cell.text):
        return cell.field, cell.text
    clock = _CLOCK.fullmatch(cell.text)
    return "time", re.sub(r"(?<=\d)\.(?=\d)", ":", clock[1]) if clock else ""


def _continues(last: Cell, cell: Cell) -> bool:
    """Several credited artists, or a version in brackets; not a badge or a button."""
    if last.field != cell.field or cell.field not in _NAMES or last.text == cell.text:
        return False
    return cell.field == "artist" or cell.text[0] in "([-–)]" or last.text[-1] in "-–(["


def _track(cells: list[Cell]) -> Track:
    track: Track = {}
    last: Cell | None = None
    for cell in cells:
        field, text = _field_and_text(cell)
        if field not in track and field not in ("", "other") and text:
            track[field], last = text, cell
        elif last and _continues(last, cell):
            listed = text[0].isalnum() and last.element.name == cell.element.name == "a"
            tight = text[0] in ",)]" or last.text[-1] in "(["
            track[field] += (", " if listed else "" if tight else " ") + text
            last = cell
    return track


def _trim(tracks: list[Track]) -> None:
    """Take off what the page puts around nearly every name: dashes, quotes, 'by', a year."""
    wrappings = [(field, wrapping) for field in _NAMES for wrapping in _WRAPPINGS]
    for field, wrapping in [*wrappings, ("album", r"(.*?)\s*\((?:19|20)\d\d\)")]:
        found = [(t, re.fullmatch(wrapping, t[field])) for t in tracks if field in t]
        if sum(bool(match) for _, match in found) >= max(2, MOST * len(found)):
            for track, match in found:
                track[field] = match[1] if match else track[field]


def to_tracks(rows: list[list[Cell]]) -> tuple[list[Track], set[str]]:
    """A track for each row, empty where it has no names; and the fields that the markup named."""
    _use_labels(rows)
    _use_header(rows)
    for cells in rows:
        _join_pieces(cells)
    free = _settle_slots(rows)
    counts = Counter(field for cells in rows for field in {cell.field for cell in cells})
    named = {field for field, count in counts.items() if count >= sum(map(bool, rows)) / 2}
    _name_free_slots(rows, free)
    tracks = [track if {"artist", "title"} & set(track) else {} for track in map(_track, rows)]
    _trim(tracks)
    if not any("artist" in track for track in tracks):
        for track in filter(None, tracks):
            track["text"] = track.pop("title")
    for track in tracks:
        if "age" in track:
            track["age"] = _age(track["age"])
    return tracks, named
