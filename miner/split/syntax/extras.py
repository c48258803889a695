"""Fields beside artist and title. Each function returns the text without one, and the field.

A mark is a field only where most of the list has it, so "10:15 Saturday Night" stays a title.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import combine, first_rows
from miner.core.keys import array_keys
from miner.core.strings import capture, choose, integers
from miner.split.syntax.cues import DASH, MOVEMENT, YEAR, versions
from miner.split.syntax.lines import Lists
from parsers.shared.headings import DAY_BEFORE_CLOCK

Peeled = tuple[pa.Array, pa.Array]

_GAP = r"[\s\-–—|/:;,]"
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"
_CLOCK = r"(?:\d\d?[:h]\d\d(?::\d\d(?:\.\d+)?)?|\d\d\.\d\d)(?: ?[ap]\.?m\b\.?)?(?:Z|[+-]\d\d:\d\d)?"
_TIME = (
    rf"(?i)^[(\[]?(?P<time>(?:{DAY_BEFORE_CLOCK})?{_CLOCK}|{_DATE})"
    rf"(?:[)\]]|{_GAP})+(?P<rest>.+)$"
)
_NUMBER = (
    r"^(?i:track ?)?[(\[#]?(?P<side>0?[A-H]-?|\d-|)(?P<digits>\d{1,4})"
    r"(?P<mark>[.)\]]*\s*[-–_/|]+\s*|[.)\]]+\s*|:?\s+|$)(?P<rest>.*)$"
)
_DURATION = rf"^(?P<rest>.*?\S)(?:{_GAP}*[(\[] ?|{_GAP}+)(?P<length>\d\d?[:'][0-5]\d)\"? ?[)\]]?$"
_YEAR = rf"^(?P<rest>.+?{DASH}.+?|.+?\s/\s.+?)\s+[-–/|]\s+(?P<year>{YEAR})$"
_TRACK_REFERENCE = r"(?i)^(?P<rest>.+[-–/;] .+?), (?P<album>[^,]+?)\W+track (?P<number>\d+)$"


def _peel(texts: pa.Array, where: np.ndarray, rest: pa.Array, field: pa.Array) -> Peeled:
    if not where.any():
        return texts, strings.blanks(len(texts))
    return choose(where, rest, texts), choose(where, field, "")


def bullets(texts: pa.Array) -> pa.Array:
    """Drop ornaments, the marks of a bulleted list, and a separator with nothing before it."""
    pattern = r"^(?:[-–*•·/]\s+|[♥♫♪★☆►▶]+\s*)(\S)"
    return strings.patch(
        texts, strings.matches(texts, pattern), lambda few: strings.sub(few, pattern, r"\1")
    )


def times(texts: pa.Array, lists: Lists) -> Peeled:
    timed = lists.habit(strings.matches(texts, _TIME), 0.51)
    time, rest = capture(texts, _TIME, timed)
    return _peel(texts, timed, rest, time)


def clock_times(times: pa.Array, lists: Lists, on_disc: np.ndarray) -> pa.Array:
    """The times without those that are offsets into a mix or disc, such as "0:00", "4:10".

    Read as a clock, offsets start at midnight and lie hours apart, or pass 24:00.
    """
    timed = strings.filled(times)
    among = lists[timed]
    hours, minutes = map(integers, capture(times.filter(timed), r"^(?P<h>\d+):(?P<m>\d\d)$"))
    gaps = np.abs((among.steps(60 * hours + minutes) + 720) % 1440 - 720)  # across midnight too
    far_apart = among.sum(gaps > 30) >= among.sizes / 2
    offsets = on_disc | (among.sum(hours > 24) > 0) | (far_apart & (among.sum(hours == 0) > 0))
    return choose(~offsets[lists.of], times, "") if timed.any() else times


def numbers(texts: pa.Array, lists: Lists, given: pa.Array, alone: bool = False) -> Peeled:
    """Positions such as "007-" and "B2": they count up, match `given`, or are padded or "[15]".

    With `alone`, a line may be the only numbered one if its number cannot be part of a name.
    """
    side, digits, mark, rest = capture(texts, _NUMBER)
    value = integers(digits)
    found, punctuated = ~np.isnan(value), strings.filled(mark)
    padded = strings.matches(digits, "^0.")
    vinyl = strings.matches(side, "^[A-H]") & ~punctuated
    vinyl &= (value < 10) & strings.matches(rest, rf"^[^&]\S*(?: \S+)*{DASH}")
    step = np.abs(lists.steps(value)) == 1
    orderly = step | np.append(step[1:], False) | (value == integers(given)) | padded
    orderly |= strings.holds(mark, "]")
    whole = found & strings.filled(rest)
    numbered = (lists.mean(whole) >= 0.6) & (lists.mean(whole & orderly) >= 0.4)
    numbered &= lists.sum(whole) > 1
    # Among "1." and "3.", the 2 of "2 Unlimited" is no number.
    orderly &= (lists.sum(punctuated) < lists.sum(whole) / 2)[lists.of]
    strip = numbered[lists.of] & ((whole & (orderly | punctuated | strings.filled(side))) | padded)
    if alone:
        listed = strings.holds(mark, ".)") & strings.matches(rest, DASH) & ~strings.filled(given)
        strip |= whole & (listed | (padded & punctuated & (strings.lengths(digits) == 2)))
        strip |= lists.habit(vinyl, 0.2) & ~strings.filled(given)
    bare = strings.sub(digits.filter(strip), r"^0+(\d)", r"\1")
    return _peel(texts, strip, rest, strings.join("", side, strings.put(digits, strip, bare)))


def durations(texts: pa.Array, lists: Lists) -> Peeled:
    timed = lists.habit(strings.matches(texts, _DURATION), 0.51)
    return _peel(texts, timed, *capture(texts, _DURATION, timed))


def years(texts: pa.Array, lists: Lists) -> Peeled:
    """A year as the last of three or more fields."""
    dated = lists.habit(strings.matches(texts, _YEAR))
    return _peel(texts, dated, *capture(texts, _YEAR, dated))


def track_references(texts: pa.Array) -> tuple[pa.Array, pa.Array, pa.Array]:
    """A closing ", Revolver - Track 2" says by itself that it is an album and a position."""
    rest, album, number = capture(texts, _TRACK_REFERENCE)
    return *_peel(texts, strings.filled(number), rest, album), number


def pairs(titles: pa.Array, separator: str) -> tuple[pa.Array, pa.Array, np.ndarray]:
    """The two fields of a title, and whether they may be a title and an album in some order."""
    first, second = capture(titles, rf"^(?P<first>.+?)(?:{separator})(?P<second>.+)$")
    work = strings.matches(pc.utf8_lower(first), MOVEMENT)
    return first, second, strings.filled(first) & ~work & plain(second)


def plain(fields: pa.Array) -> np.ndarray:
    """Fields that are neither a version nor a movement, and so no part of the title."""
    return (
        strings.filled(fields)
        & ~versions(fields)
        & ~strings.matches(pc.utf8_lower(fields), MOVEMENT)
    )


def repeats_more(these: pa.Array, those: pa.Array, lists: Lists) -> np.ndarray:
    """By list: how many fewer distinct names the first field has than the second."""
    codes = [combine(lists.of, strings.encode(array_keys(field))[0]) for field in (these, those)]
    return lists[first_rows(codes[1])].sizes - lists[first_rows(codes[0])].sizes
