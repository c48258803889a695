"""The names of months and weekdays, from Unicode's locale data (CLDR).

A name is matched whole, or as the start of a whole name: "Sept" is September, but "marraskuuta"
is not March. Languages are loaded only as far as a date needs them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from parsers.vocabulary.fields import words

# Where languages disagree, as Polish and Croatian do on "listopada", the earlier one wins.
LANGUAGES = (
    *("en", "de", "fr", "es", "it", "pt", "nl", "pl", "sv", "da", "nb", "fi", "cs", "sk", "hu"),
    *("ro", "hr", "sl", "sr", "sr_Latn", "bg", "ru", "uk", "el", "tr", "et", "lv", "lt", "is"),
    *("ca", "eu", "cy", "ga", "id", "ms", "he", "ar"),
)
_SHORTEST_START = 3
# In wide use, though CLDR does not have them.
_OTHER_SPELLINGS = {"de": {"mrz": 3, "maerz": 3, "janner": 1}}


@dataclass(frozen=True)
class Calendar:
    """One language's words, without capitals or accents. January is 1, and Monday is 0."""

    months: dict[str, int]
    weekdays: dict[str, int]

    def month(self, names: Sequence[str]) -> int | None:
        """The month among a date's words. The Spanish "mar" is March only if no other word is."""
        found = [name for name in names if name in self.months]
        found.sort(key=lambda name: name not in self.weekdays)
        return self.months[found[-1]] if found else None


def _by_word(forms: Mapping[str, Mapping[str, Mapping[int, str]]]) -> dict[str, int]:
    whole = {
        max(words(name), key=len): number
        for form in forms.values()
        for width in ("abbreviated", "wide")
        for number, name in form[width].items()
        if words(name)
    }
    starts: dict[str, set[int]] = {}
    for name, number in whole.items():
        for length in range(_SHORTEST_START, len(name)):
            starts.setdefault(name[:length], set()).add(number)
    return {start: min(found) for start, found in starts.items() if len(found) == 1} | whole


@cache
def _calendar(language: str) -> Calendar:
    from babel import Locale

    locale = Locale.parse(language)
    months = _by_word(locale.months) | _OTHER_SPELLINGS.get(language, {})
    return Calendar(months, _by_word(locale.days))


def _calendars() -> Iterator[Calendar]:
    return map(_calendar, LANGUAGES)


def calendar_for(dates: Iterable[Sequence[str]]) -> Calendar:
    """The language that reads most of these dates, each given as its words."""
    distinct = {tuple(names) for names in dates}
    best, most = _calendar(LANGUAGES[0]), (0, 0)
    for calendar in _calendars():
        read = [names for names in distinct if calendar.month(names)]
        known = calendar.months.keys() | calendar.weekdays.keys()
        # "mar 5 ene" has an English month in it, but Spanish explains both of its words.
        unexplained = sum(len(n) >= _SHORTEST_START and n not in known for ns in read for n in ns)
        if (len(read), -unexplained) > most:
            best, most = calendar, (len(read), -unexplained)
        if most == (len(distinct), 0):
            break
    return best


@lru_cache(maxsize=4096)
def month_of(names: tuple[str, ...]) -> int | None:
    """The month that one date's words name, in any language."""
    return calendar_for([names]).month(names)


def weekdays_of(texts: Sequence[str]) -> list[int] | None:
    """The weekdays, from 0 for Monday, if one language reads every text as one."""
    names = ["".join(words(text)) for text in texts]
    for calendar in _calendars():
        if all(name in calendar.weekdays for name in names):
            return [calendar.weekdays[name] for name in names]
    return None
