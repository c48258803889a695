"""Whether repeated rows are songs, rather than a menu, a schedule or the news."""

import re
from collections import defaultdict
from functools import cached_property

from parsers.formats.html.cell_roles import is_line
from parsers.formats.html.markup_names import COMPOSER
from parsers.formats.html.rows import FEWEST_UNNAMED
from parsers.formats.html.shares import MOST, most
from parsers.shared.headings import capitalised_share, is_sentence
from parsers.tracks import Track
from parsers.values.clocks import CLOCK, MINUTE, clock_seconds
from parsers.vocabulary.separators import any_two_names

_TIMED_LINE = re.compile(rf"[\[(]?{CLOCK}").match
_NUMBERED_LINE = re.compile(r"\d+[.)] ").match
_QUOTED_HALF = re.compile(r'^(\d+[.)] )?["“][^"“”]+["”] [-–—] \w| [-–—] ["“][^"“”]+["”]$').search
_HALVES = re.compile(r"[-–—/]| by ")
_QUARTER = 15 * MINUTE
_FEW, _NEARLY_ALL = 0.21, 0.85
_LONG_LIST = 10
_STRAY_COST = 0.1  # A row without its names counts against, so that a look-alike is left out.

# How sure it is that rows are songs. Each step counts as much as twice the rows.
NO, PERHAPS, LIKELY, SURE = 0, 1, 2, 4


def _is_schedule(times: list[str]) -> bool:
    """Programmes start on the quarter hour; songs do not."""
    on_the_quarter = most(lambda time: clock_seconds(time) % _QUARTER == 0, times, _NEARLY_ALL)
    return on_the_quarter and len(set(times)) > 2


def _without_number(line: str) -> str:
    return line[number.end() :] if (number := _NUMBERED_LINE(line)) else line


def _is_capitalised(text: str) -> bool:
    return capitalised_share(text) >= 0.5


def _is_headline(text: str) -> bool:
    return text.count(" ") > 2 and not _is_capitalised(text) and not text.islower()


def _look_like_names(lines: list[str]) -> bool:
    """Both halves capitalised, as in 'Blur - Song 2' and unlike 'Contact - write to us'."""
    halves = [[half.strip() for half in _HALVES.split(line, maxsplit=1)] for line in lines]
    sides = [pair[0] for pair in halves], [pair[-1] for pair in halves]
    # Most languages write titles as they write sentences, which only a longer list can show.
    enough = any if len(lines) >= _LONG_LIST else all
    starts = (most(lambda half: not half[:1].islower(), side, _NEARLY_ALL) for side in sides)
    return all(starts) and enough(most(_is_capitalised, side, 0.5) for side in sides)


class Signs:
    """`named` holds the fields that the markup names; `in_order` says that it numbers the rows.

    Without an artist and a title among them, the rows need times of play, lengths or numbers, or
    the form 'Artist - Title'.
    """

    def __init__(self, tracks: list[Track], named: set[str], in_order: bool) -> None:
        self.tracks = list(filter(None, tracks))
        self.named, self.in_order = named, in_order
        self.values: defaultdict[str, list[str]] = defaultdict(list)
        for track in self.tracks:
            for field, value in track.items():
                self.values[field].append(value)
        self.lines = self.values["text"]
        self.pairs = sum("artist" in track and "title" in track for track in self.tracks)
        self.pairs += sum(map(is_line, self.lines))
        self.is_named = "title" in named and not named.isdisjoint(("artist", COMPOSER))

    def _usual(self, field: str) -> list[str]:
        return self.values[field] if len(self.values[field]) >= MOST * len(self.tracks) else []

    @cached_property
    def _times(self) -> list[str]:
        return self._usual("time") or (self.lines if most(_TIMED_LINE, self.lines) else [])

    @cached_property
    def timed(self) -> bool:
        return bool(self._usual("age") or (self._times and not _is_schedule(self._times)))

    @property
    def _numbered(self) -> bool:
        return bool(
            self.in_order or self._usual("track_number") or most(_NUMBERED_LINE, self.lines)
        )

    @property
    def _have_lengths(self) -> bool:
        return bool(self._usual("duration")) and not _is_schedule(self.values["duration"])

    @property
    def _are_titles_alone(self) -> bool:
        """An album's page names its artist once, elsewhere."""
        return not self.is_named and self.pairs < MOST * len(self.tracks)

    def _sureness_of_pairs(self) -> int:
        dated = self._usual("date")
        if self.timed or self._have_lengths:
            # Headlines have times too, but artists' names are short or capitalised.
            return NO if most(_is_headline, self.values["artist"], _FEW) else LIKELY
        if self._numbered and self.lines and most(_QUOTED_HALF, self.lines):
            return LIKELY
        if self.lines:
            return LIKELY if _look_like_names(self.lines) and (self._numbered or not dated) else NO
        if dated:
            return NO
        if "artist" in self.named:
            return LIKELY
        return PERHAPS if self._numbered and most(_is_capitalised, self.values["title"]) else NO

    def sides(self) -> tuple[list[str], list[str]]:
        """Each row's two names, if they differ from row to row as songs do and have no times."""
        pairs = [(t["artist"], t["title"]) for t in self.tracks if "artist" in t and "title" in t]
        pairs += filter(None, (any_two_names(_without_number(line)) for line in self.lines))
        first, second = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        is_varied = min(len(set(first)) * 2, len(set(second))) >= MOST * len(self.tracks)
        is_plain = not (self._times or most(is_sentence, first + second, _FEW))
        # Whoever types names in small letters types titles so too.
        are_titles = most(_is_capitalised, second) or most(str.islower, first)
        return (first, second) if is_varied and is_plain and are_titles else ([], [])

    def vouch(self) -> None:
        """Take the rows for songs on the word of the reference."""
        self.sureness, self.pairs = PERHAPS, len(self.tracks)

    @cached_property
    def sureness(self) -> int:
        if self.is_named:
            return SURE if self.pairs > 1 else PERHAPS
        names = self.lines + self.values["artist"] + self.values["title"]
        is_schedule = self._times and not self.timed
        if len(self.tracks) < FEWEST_UNNAMED or is_schedule or most(is_sentence, names, _FEW):
            return NO
        if self._are_titles_alone:
            is_album = self._have_lengths and (self._numbered or "title" in self.named)
            return PERHAPS if is_album else NO
        return self._sureness_of_pairs()

    @property
    def songs(self) -> float:
        songs = len(self.tracks) if self._are_titles_alone else self.pairs
        return max(songs - _STRAY_COST * (len(self.tracks) - songs), 0) if self.sureness else 0
