"""What the readers of free text and of pages look for in a line: a date, a separator, prose."""

import re
from datetime import date, timedelta
from math import isnan

from parsers.values.dates import readings

CLOCK = r"(?:[01]?\d|2[0-4]) ?[:hH] ?[0-5]\d(?::[0-5]\d)?(?: ?[AaPp]\.?[Mm]\b\.?)?(?!\d)"
SEPARATOR = re.compile(
    r"\S(?: [-–—/|~:·•=;]+ ?| ?[-–—]+ |[–—\t～]|: |; |  +| by )\s*\S|\S ?[\"“«「]\S"
)
# "25 March 2024" or "Mar 25, 2024", in a form that Arrow's regular expressions take too.
WORDED_DATE = (
    r"(?:\d\d?(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?[A-Za-zÀ-ž]{3,10}\.?,?[ -](?:de )?"
    r"|[A-Za-zÀ-ž]{3,10}\.? \d\d?(?:st|nd|rd|th)?,? )(?:19|20)\d\d"
)
# What stands before the clock time in "Mon, Mar 25, 2024 at 9:15 PM".
WORDED_DAY = rf"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{WORDED_DATE},? (?:at )?"
_DATE = re.compile(
    r"(?<![\d:])(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?(?:19|20)\d\d"
    rf"|{WORDED_DATE})(?!\d)"
)
_WORD = re.compile(r"[^\W\d_][^\s]*")
SENTENCE_WORDS = 8


def find_date(text: str) -> str:
    """The first date in a line, as written."""
    found = (match[0] for match in _DATE.finditer(text))
    return next((written for written in found if possible_dates(written)), "")


def possible_dates(written: str) -> list[date]:
    """One date, or two where the day or the month may come first; day-first leads."""
    days = dict.fromkeys(day for day in readings(written) if not isnan(day))
    dates = [date(1970, 1, 1) + timedelta(day) for day in days]
    return dates[:1] if "." in written else dates


def capitalised_share(text: str) -> float:
    """Words in scripts without capitals count as capitalised."""
    words = _WORD.findall(text)
    return sum(not word[0].islower() for word in words) / max(len(words), 1)


def is_sentence(text: str) -> bool:
    """Names are short or capitalised; running text is neither."""
    if "。" in text[:-1] or (text.endswith("。") and len(text) > 20):
        return True
    words = text.count(" ") + 1
    ends = text.endswith((".", ":")) and not text.endswith("..")
    return words >= SENTENCE_WORDS - 3 * ends and capitalised_share(text) < 0.35
