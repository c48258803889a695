"""The lines of a text, with the signs that each shows by itself."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from parsers.shared.headings import NUMERIC_DATE, STAMP, find_date
from parsers.values.clocks import CLOCK
from parsers.vocabulary.separators import holds_two_names

LEADING_CLOCK = re.compile(rf"[\[(]?({CLOCK})(?!\d)[\])]?(?:\s*[-–|,;:] |\s*)")
_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\ufeff]")  # terminal colours, padding, end marks
_DECORATION = re.compile(r"[-=_*~#+.─═ ]{3,}|```.*")
_COMMENT = re.compile(r"#(?!\w)|//|;")
_MARKED_HEADING = re.compile(r"([-=*_]{2,}) ?(\w.*?) ?[-=*_]{2,}|(\[)([^\[\]]*\d[^\[\]]*)\]")
_MARKDOWN = re.compile(r"\[([^\[\]]+)\]\(\S+\)|(\*\*?)([^\s*][^*]*)\2")  # links and emphasis
_BULLET = re.compile(r"^[-*•+] +")
_LEAD = re.compile(
    rf"[\[(]?(?:{STAMP}|{NUMERIC_DATE}(?=\W+\S)|\d{{1,4}}[.)\]])|\[[\d?:]+\]"
    r"|#?[A-D]?\d{1,3}(?:-\d\d?)?(?:[.):]|\s|-(?=\D))"
)
_STAMP_ALONE = re.compile(rf"[\[(]?{STAMP}[\])]?:?")
_NEARLY_ALL = 0.8
_LONGEST_DATE_LINE = 40
# A time on a line of its own starts a track of at most this many lines.
_MOST_STACKED = 6
_FEWEST_PARAGRAPHS = 3


@dataclass
class Line:
    number: int
    text: str
    indent: int
    after_blank: bool
    is_heading: bool
    led: bool  # starts with a number or a time
    separated: bool  # may hold two names
    paired: bool  # surely holds two names, after any number or time
    continues: bool = False  # the line above, which was wrapped
    is_aside: bool = False  # a remark between two tracks


def marked_share(marks: Sequence[bool]) -> float:
    return sum(marks) / max(len(marks), 1)


def _is_date_line(text: str) -> bool:
    """A date, with at most one word beside it."""
    date = find_date(text) if len(text) < _LONGEST_DATE_LINE else ""
    rest = text.replace(date, "")
    return bool(date) and len(rest.split()) <= 1 and "-" not in rest


def _without_marks(text: str) -> tuple[str, bool]:
    """The text, and whether it is marked as a heading. A mere comment leaves no text."""
    if _COMMENT.match(text):
        words = text.strip("#/; ")
        return words if text.startswith("##") or find_date(words) else "", True
    if (marked := _MARKED_HEADING.fullmatch(text)) and "**" not in (marked[2] or ""):
        return marked[2] or marked[4], True
    if "**" in text or "](" in text:
        text = _MARKDOWN.sub(r"\1\3", text)
    text = _BULLET.sub("", text)
    return text, _is_date_line(text)


def _take_underline(lines: list[Line]) -> None:
    above = lines[-1]
    above.is_heading |= above.after_blank and not above.led and not above.separated


def _read_lines(written_lines: Iterable[tuple[int, str]]) -> list[Line]:
    lines: list[Line] = []
    after_blank = True
    for number, written in written_lines:
        text = _UNPRINTED.sub("", written).strip()
        if not text or _DECORATION.fullmatch(text):
            if text and not after_blank:
                _take_underline(lines)
            after_blank = True
            continue
        text, is_heading = _without_marks(text)
        if not text:
            continue
        lead = _LEAD.match(text)
        names = text[lead.end() :].lstrip("])-–|: \t") if lead else text
        paired = holds_two_names(names, strict=True)
        indent = len(written) - len(written.lstrip())
        separated = paired or holds_two_names(text)
        lines.append(
            Line(number, text, indent, after_blank, is_heading, bool(lead), separated, paired)
        )
        after_blank = is_heading
    return lines


def _stack_starts(lines: list[Line]) -> list[int]:
    """Where each track starts, if a track's time, artist and title stand one below another."""
    times = [place for place, line in enumerate(lines) if LEADING_CLOCK.fullmatch(line.text)]
    if len(times) >= max(2, len(lines) / _MOST_STACKED):
        return times
    starts = [place for place, line in enumerate(lines) if line.after_blank]
    heights = {end - start for start, end in pairwise([*starts, len(lines)])}
    alike = len(starts) >= _FEWEST_PARAGRAPHS and heights in ({2}, {3})
    return starts if alike and not any(line.paired or line.led for line in lines) else []


def _stamps_joined(lines: list[Line]) -> list[Line]:
    """A log may write each track's date and time on the line above it."""
    stamps = [line.led and bool(_STAMP_ALONE.fullmatch(line.text)) for line in lines]
    above_one = [
        place
        for place, stamped in enumerate(stamps[:-1])
        if stamped and not stamps[place + 1] and all(stamps[place + 2 : place + 3])
    ]
    if len(above_one) < max(2, _NEARLY_ALL * sum(stamps)):
        return lines
    for place in above_one:
        stamp, track = lines[place : place + 2]
        lines[place + 1] = replace(track, text=f"{stamp.text} {track.text}", led=True)
    joined = set(above_one)
    return [line for place, line in enumerate(lines) if place not in joined]


def find_lines(written: Iterable[tuple[int, str]]) -> list[Line]:
    """The lines that hold text. A track's fields on several lines are joined by tabs."""
    lines = _stamps_joined(_read_lines(written))
    if not (starts := _stack_starts(lines)):
        return lines
    joined = lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        text = "\t".join(line.text for line in lines[start:end] if not line.is_heading)
        joined.append(
            replace(lines[start], text=text, separated=True, paired=True, is_heading=False)
        )
        joined += [line for line in lines[start + 1 : end] if line.is_heading]
    return joined
