"""Lists of bare titles, under headings that name their artists."""

import re

from parsers.contract import Options
from parsers.formats.text.lines import Line, marked_share
from parsers.formats.text.sections import NOT_A_TRACK
from parsers.shared.headings import capitalised_share
from parsers.tracks import Track

_TIGHT_HEADING = re.compile(r"#[^\W\d]").match  # "#Can", but not "#9 Dream"
_FEWEST_KNOWN, _KNOWN_SHARE = 2, 0.3
_MOST = 0.5
_LONGEST_TITLE = 12  # Words.
_LONGEST_PLAIN_NAME = 3  # Words. A longer heading is a name only with capitals, or if it is known.


def _under_headings(lines: list[Line]) -> list[tuple[str, Line]]:
    heading, found = "", []
    for line in lines:
        if line.is_heading or (line.after_blank and _TIGHT_HEADING(line.text)):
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
