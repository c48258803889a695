"""Artist credits: the main artist and the guests. A backing band is part of the name."""

import re

from miner.core.keys import name_key
from miner.split.versions import (
    FEATURING,
    GUEST_HINT,
    GUESTS,
    UNTIDY,
    Parts,
    Tag,
    assemble,
    take_brackets,
    take_dashes,
)
from parsers.vocabulary.words import BUILT_IN

# "10 ft. Ganja Plant" is a measure. `split_doubtful` has a second look at such names.
_GUESTS = re.compile(rf"(?i)(?!(?:\d+|.* \d+0) ft)(.+?)[\s,-]+(?:(?!f\.){FEATURING}|w/){GUESTS}")
_DOUBTFUL = re.compile(r"(?i)(.+?),? \(?(?:(?:duet )?with|(?<=\d )ft\.?) ([^()]+)\)?")
_SITE_SUFFIX = re.compile(
    rf"(?<=\S){BUILT_IN.pattern('channel_suffixes', 'catalogue_marks')}$"
    rf"|^\*+ ?(?=[^\W\d][^*]*$)(?!{BUILT_IN.pattern('starred_names')})"
)
_LIVE = re.compile(r"(?i)(live(?: in.studio| performance| set)?) ?: ?")
_NAMESAKE = re.compile(r"(.+) \((\d\d?)\)")
_ARTICLE_LAST = re.compile(r"(?i)(.+?) ?(?:, ?(the)|\((the)\))")
_BAND = re.compile(r"(?i).+ with (?:the|his|her) .+")
_JOINER = re.compile(rf" {BUILT_IN.pattern('credit_joiners')} |[&+/,;×]")

# Only credits that match these need `split_credit`, `split_doubtful` and `members`.
TAGGED = UNTIDY + r"|(?i)[(\[{*]| -|- |\b(feat|ft|featuring)\b|\b[fw]/|, ?the$|vevo$|^live.*:"
DOUBTFUL = r"(?i)\bwith |\d ft"
JOINED = _JOINER.pattern
INVERTED = r"^[^,&/]+, ?[^,&/]+$"


def split_credit(credit: str) -> Parts:
    found: list[tuple[Tag, str]] = []
    # A number far to the right was typed into a column of its own.
    name = whole = " ".join(re.sub(r"(?<=\S)\s{4,}\d$", "", credit).split())
    if (live := _LIVE.match(name)) and name[live.end() :]:
        found.append((Tag(version=live[1]), f" ({live[1]})"))
        name = name[live.end() :]
    while name:
        before = name
        name = take_dashes(take_brackets(_SITE_SUFFIX.sub("", name), found), found)
        if GUEST_HINT.search(name.lower()) and (guests := _GUESTS.match(name)):
            found.insert(0, (Tag(guests[2]), " " + name[guests.end(1) :].lstrip(" ,-")))
            name = guests[1]
        if name == before:
            break
    if article := _ARTICLE_LAST.fullmatch(name):
        name = f"{article[2] or article[3]} {article[1]}"
    return assemble(name, found) if name else Parts(whole, "", "", "")


def split_doubtful(name: str) -> tuple[str, str]:
    """The artist and guests, were "with" a credit here; in "Sleeping with Sirens" it is not."""
    credit = _DOUBTFUL.fullmatch(name)
    return (credit[1], credit[2]) if credit and not _BAND.fullmatch(name) else ("", "")


def without_namesake_number(name: str) -> str:
    """Discogs writes the second band called Nirvana as "Nirvana (2)"."""
    numbered = _NAMESAKE.fullmatch(name)
    return numbered[1] if numbered else name


def members(name: str) -> list[str]:
    """The keys of the names that a credit joins, in the order written."""
    return [name_key(part) for part in _JOINER.split(name) if part.strip()]
