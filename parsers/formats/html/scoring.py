"""Whether repeated rows are songs, rather than a menu, a schedule or the news."""

import re

from parsers.formats.html.cell_roles import MOST, TWO_NAMES, minutes, share
from parsers.shared.headings import CLOCK, capitalised_share, is_sentence
from parsers.tracks import Track

_TIMED_LINE = re.compile(rf"[\[(]?{CLOCK}")
_NUMBERED_LINE = re.compile(r"\d+[.)] ")


def _is_schedule(times: list[str]) -> bool:
    """Programmes start on the quarter hour; songs do not."""
    return len(set(times)) > 2 and share(lambda time: minutes(time) % 15 == 0, times) > 0.8


def _capitalised(texts: list[str]) -> bool:
    return share(lambda text: capitalised_share(text) >= 0.5, texts) >= MOST


def _is_headline(text: str) -> bool:
    return text.count(" ") > 2 and capitalised_share(text) < 0.5 and not text.islower()


def _look_like_names(lines: list[str]) -> bool:
    """Both halves capitalised, as in 'Blur - Song 2' and unlike 'Contact - write to us'."""
    halves = [half for line in lines for half in re.split(r"[-–—/]| by ", line, maxsplit=1)]
    begin_well = share(lambda half: not half.lstrip()[:1].islower(), halves) >= 0.9
    return begin_well and _capitalised(halves)


def evidence(tracks: list[Track], named: set[str], numbered: bool) -> float:
    """A score that rises with the number of songs and of signs that they are songs; else 0.

    `named` holds the fields that the markup names. Without an artist and a title among them, the
    rows need times of play, lengths or numbers, or the form 'Artist - Title'.
    """
    tracks = list(filter(None, tracks))

    def values(field: str) -> list[str]:
        return [track[field] for track in tracks if track.get(field)]

    def usual(field: str) -> bool:
        return len(values(field)) >= MOST * len(tracks)

    lines = values("text")
    songs = sum("artist" in track and "title" in track for track in tracks)
    songs += sum(bool(TWO_NAMES.search(line)) for line in lines)
    times = (
        values("time")
        if usual("time")
        else lines
        if share(_TIMED_LINE.match, lines) >= MOST
        else []
    )
    timed = usual("age") or (bool(times) and not _is_schedule(times))
    numbered |= usual("track_number") or share(_NUMBERED_LINE.match, lines) >= MOST
    lengths, dated = usual("duration") and not _is_schedule(values("duration")), usual("date")
    wordy = share(is_sentence, lines + values("artist") + values("title")) > 0.2

    if {"artist", "title"} <= named:
        strength = 4 if songs > 1 else 1
    elif len(tracks) < 3 or (times and not timed) or wordy:
        return 0
    elif songs < MOST * len(tracks):
        # An album's page names its artist once, elsewhere.
        strength, songs = int(lengths and (numbered or "title" in named)), len(tracks)
    elif timed or lengths:
        # Headlines have times too, but artists' names are short or capitalised.
        strength = 2 * (share(_is_headline, values("artist")) <= 0.2)
    elif lines:
        strength = 2 * (_look_like_names(lines) and (numbered or not dated))
    else:
        strength = (
            2
            if "artist" in named and not dated
            else int(numbered and not dated and _capitalised(values("title")))
        )
    # A row without its names counts against, so that a stray look-alike is left out.
    count = max(songs - (len(tracks) - songs) / 10, 0)
    # Among ways to cut the same songs into rows, the one that fills most fields wins.
    fullness = sum(map(len, tracks)) / max(len(tracks), 1) / 10
    return count * strength * (1 + timed + fullness)
