"""Lists of bare titles, under headings that name their artists."""

import re
from itertools import groupby, pairwise

from parsers.contract import Options
from parsers.formats.text.asides import stated_field
from parsers.formats.text.lines import Line, marked_share
from parsers.shared.headings import capitalised_share
from parsers.tracks import NOT_A_TRACK, Track
from parsers.vocabulary.separators import holds_two_names, two_names
from parsers.vocabulary.words import BUILT_IN

_TIGHT_HEADING = re.compile(r"#[^\W\d]").match  # "#Can", but not "#9 Dream"
_FEWEST_KNOWN, _KNOWN_SHARE = 2, 0.3
_MOST = 0.5
_SHORTEST_ALBUM = 3
_DISC_OR_SIDE = re.compile(rf"\W*(?:{BUILT_IN.pattern('list_parts')}|(?i:cd|dis[ck]|set) ?\d+)\W*$")
_LEAD = re.compile(r"^[\W\d]+")
_LONGEST_TITLE = 12  # Words.
_LONGEST_PLAIN_NAME = 3  # Words. A longer heading is a name only with capitals, or if it is known.


def _under_headings(lines: list[Line]) -> list[tuple[str, Line]]:
    heading, found = "", []
    for line, below in pairwise([*lines, *lines[-1:]]):
        opens = below.indent > line.indent or line.text.endswith(":")
        is_tight = line.after_blank and _TIGHT_HEADING(line.text)
        if line.is_heading or is_tight or (opens and not line.paired and not line.led):
            heading = line.text.strip(":# ")
        else:
            found.append((heading, line))
    return found


def _is_description(heading: str) -> bool:
    return len(heading.split()) > _LONGEST_PLAIN_NAME and capitalised_share(heading) < _MOST


def tracks_by_artist(lines: list[Line], options: Options) -> list[Track]:
    """The tracks, if many headings are known artists and the lines name none."""
    body, ask = _under_headings(lines), options.known_artists
    headings = sorted({heading for heading, _ in body} - {""})
    if not ask or len(headings) < _FEWEST_KNOWN:
        return []
    if marked_share([line.paired for _, line in body]) > _KNOWN_SHARE:
        return []
    known = {name for name, weight in zip(headings, ask(headings), strict=True) if weight == 1}
    if len(known) < max(_FEWEST_KNOWN, _KNOWN_SHARE * len(headings)):
        return []
    # A roster may be sorted under cities or styles that are bands' names too.
    if (ask([line.text for _, line in body]) == 1).mean() > _KNOWN_SHARE:
        return []
    artists = known | {heading for heading in headings if not _is_description(heading)}
    return [
        {"line": line.number, "text": line.text, "artist": heading if heading in artists else ""}
        | {"note": "" if _may_be_a_track(heading, line) else NOT_A_TRACK}
        for heading, line in body
    ]


def _may_be_a_track(heading: str, line: Line) -> bool:
    return line.paired or (bool(heading) and len(line.text.split()) <= _LONGEST_TITLE)


def _artist_above(headings: tuple[str, ...], options: Options) -> str:
    """The value of "Artist: Can", or else the one known name in "Can - Tago Mago"."""
    if stated := dict(map(stated_field, headings)).get("artist"):
        return stated
    names = [name.strip(": ") for text in headings for name in two_names(text) or [text]]
    weights = options.known_artists(names) if options.known_artists else [0] * len(names)
    known = {name for name, weight in zip(names, weights, strict=True) if weight == 1}
    return known.pop() if len(known) == 1 else ""


def credit_albums(tracks: list[Track], options: Options) -> None:
    """Give bare titles the artist that is named above them. A further disc or side keeps it."""
    artist, ask = "", options.known_artists
    counted = (track for track in tracks if not track["note"])
    for headings, group in groupby(counted, lambda track: track["headings"]):
        album = list(group)
        titles = [_LEAD.sub("", track["text"]) for track in album]
        if not headings or marked_share([*map(holds_two_names, titles)]) > _KNOWN_SHARE:
            artist = ""
            continue
        goes_on = all(map(_DISC_OR_SIDE.match, headings))
        artist = artist if goes_on else _artist_above(headings, options)
        is_roster = artist and ask and (ask(titles) == 1).mean() > _KNOWN_SHARE
        for track in album if len(album) >= _SHORTEST_ALBUM and not is_roster else ():
            track["album_artist"] = artist
