"""What is left around the title of a free line once its artist is known."""

import calendar

import numpy as np
import pyarrow as pa

from miner.core import strings
from miner.core.strings import capture, choose, fill
from miner.split.syntax.cues import BRACKET, DASH, LINKS, YEAR, any_word
from miner.split.syntax.groups import Fields, LineGroups
from miner.split.syntax.known import SURELY_LISTED, Known
from miner.split.syntax.third_field import halves, plain
from miner.split.versions import read_tag
from parsers.shared.headings import NUMERIC_DATE

_QUOTED = r"""^(?:["“„«「『]|'')\s*(?P<title>[^"”“»」』]+?),?(?:["”“»」』]|'')(?P<more>[^"”]*)$"""
_SINGLE_QUOTED = rf"^['‘](.+)['’]((?: {BRACKET})*)$"
_ALBUM_AND_NUMBER = r"^\[(?P<album>[^\[\]]+?)(?: CD\d+)? #0*(?P<number>\d+)\] (?P<title>.+)$"
_CITED = r'^["“](?P<title>[^"“”]+?)(?:,["”]|["”],) (?P<album>[^"“”]+)$'
_RELEASE = rf"^(?P<title>.*\S) \((?P<album>[^()]+?), [^(),]+, {YEAR}(?:, [^(),]+)?\)$"
_LABEL = r"^(?P<title>.*\S) ?\[(?P<label>[^\[\]]+?)(?P<catalogue> [-–] [^\[\]]*\d[^\[\]]*)?\]$"
_PART = r"(?i)^(?:part|pt|no|vol|take|dis[ck]|cd)\b\.? ?(?:\d+|[ivx]+|one|two|three|four)$|^\d\d?$"
# Whoever notes labels does not know them all, so a lower share than usual makes the habit.
_LABELLED, _FEWEST_LABELS = 0.3, 3
_PERFORMER = (
    r"(?i)^(?P<title>.+?)[\s(\[-]+(?:(?:as|live|acoustic) )?(?:cover(?:ed)?|performed|sung) by "
    r"(?P<artist>[^()\[\]]+)[)\]]?(?P<more>.*)$"
)
_AFTER_ARTIST = (
    r"(?i)^(\S+ \S.*?)(?: @ .*| live(?: (?:at|in|on|from|@) .*)?| (?:performing|singing|playing)"
    r"| \([^()]+ [^()]+\)|, (?:guitar|piano|vocals?|violin|organ|cello|tenor|soprano))$"
)
_NOISE = any_word("picture_noise", "bare_noise")
_CLOSING = (
    rf"^([^(\[]+?)[ ,+-]+((?i:live (?:at|@) [^(\[]+?|stereo|{_NOISE}"
    r"|(?:acoustic |piano |guitar )?cover))( [(\[].*)?$"
)
# Nothing after such words belongs to the title, nor does a year or a tag in quotation marks.
_FROM_NOISE_ON = (
    rf"^([^(\[]+?)[ ,-]+({any_word('bare_noise')}[ ,-][^()\[\]]+"
    rf"""|["'](?:{YEAR}|{any_word("noise")})["'][^()\[\]]*)( [(\[].*)?$"""
)
_UNCLOSED_QUOTE = r'^["“]([^"“”]+)$'
_MONTH = rf"(?:{'|'.join([*calendar.month_name[1:], *calendar.month_abbr[1:]])})"
_CLOSING_DATE = (
    rf"^([^(\[]+? [^(\[]+?)[ ,-]+({NUMERIC_DATE}|(?:\d\d? )?{_MONTH}\.?(?: \d\d?,?)? {YEAR})$"
)
_BY = r"^(?P<title>[^(\[]+?)[ ,-]+by (?P<artist>\P{Ll}[^()\[\]]+?)(?P<more> [(\[].*)?$"
_CLOSING_YEAR = rf"^(?:([^(\[]+? [^(\[]+?)[ ,-]+|([^(\[]+?)(?:,| -) )({YEAR})\.?( [(\[].*)?$"
_COVER = (
    r"(?i)^(?P<title>.+?) ?[(\[](?P<artist>[^()\[\]]+?)(?: (?:acoustic|piano|live))? cover[)\]]"
    r"(?P<more>.*)$"
)
_SIGNED_COVER = rf"(?i)^(?P<title>.+? [(\[][^()\[\]]*\bcover[)\]]){DASH}(?P<artist>[^()\[\]]+)$"


def _take_labels(titles: pa.Array, lists: LineGroups) -> tuple[pa.Array, pa.Array]:
    """A closing bracket is a label by its catalogue number, by habit, or as in other lists."""
    bare, label, catalogue = capture(titles, _LABEL)
    # "[Clean]" is a tag, and "[Part Two]" belongs to the title.
    codes, names = strings.encode(label)
    untagged = np.array([read_tag(name) is None for name in names.to_pylist()], bool)
    possible = (untagged & strings.filled(names) & ~strings.matches(names, _PART))[codes]
    plainly = possible & plain(names)[codes]
    habit = (lists.mean(plainly) >= _LABELLED) & (lists.sum(plainly) >= _FEWEST_LABELS)
    sure = possible & (habit[lists.of] | (strings.filled(catalogue) & plainly))
    labelled = np.isin(codes, codes[sure])
    return choose(labelled, bare, titles), choose(labelled, label, "")


def further_fields(titles: pa.Array, lists: LineGroups) -> Fields:
    """The fields of '[Dummy #11] Glory Box', '"Glory Box," Dummy' and 'Glory Box [Go! Beat]'."""
    album, number, bare = capture(titles, _ALBUM_AND_NUMBER)
    titles = fill(bare, titles)
    bare, source = capture(titles, _CITED)
    cited = lists.habit(plain(source))
    titles, label = _take_labels(choose(cited, bare, titles), lists)
    album = choose(cited, source, album)
    # Also 'Glory Box (Dummy, Go! Beat, 1994)'.
    bare, source = capture(titles, _RELEASE)
    cited = lists.habit(plain(source))
    titles, album = choose(cited, bare, titles), choose(cited, source, album)
    return {"title": titles, "album": album, "track_number": number, "label": label}


def _joined(title: pa.Array, more: pa.Array) -> pa.Array:
    return strings.join("", title, strings.sub(more, "^(.)", r" \1"))


def unquote(titles: pa.Array) -> pa.Array:
    """'"Help" Live' becomes 'Help (Live)'."""
    title, more = capture(titles, _QUOTED)
    more = strings.sub(strings.sub(more, r"^[\s,.:~-]+"), r"^([^()\[\]]+)$", r"(\1)")
    return choose(strings.filled(title), _joined(title, more), titles)


def drop_single_quotes(titles: pa.Array, lists: LineGroups, named: np.ndarray) -> pa.Array:
    """Only by habit, since a title such as 'Round Midnight' may have apostrophes of its own."""
    quoted = lists.habit(named & strings.matches(titles, _SINGLE_QUOTED))
    return strings.patch(titles, quoted, lambda few: strings.sub(few, _SINGLE_QUOTED, r"\1\2"))


def performers(artists: pa.Array, titles: pa.Array) -> tuple[pa.Array, pa.Array]:
    """In "Dolly Parton - Jolene (cover by Ana)" the one who plays is Ana."""
    title, artist, more = capture(titles, _PERFORMER)
    return fill(artist, artists), fill(_joined(title, more), titles)


def coverers(artists: pa.Array, titles: pa.Array, known: Known) -> tuple[pa.Array, pa.Array]:
    """ "(X cover)" names either party. An unknown person covers a known artist, not the reverse."""
    title, artist, more = capture(titles, _COVER)
    plays = (known.credited(artists) > SURELY_LISTED) & (known.credited(artist) == 0)
    plays &= known.personal(artist) > 0
    return choose(plays, artist, artists), choose(plays, _joined(title, more), titles)


def signers(artists: pa.Array, titles: pa.Array) -> tuple[pa.Array, pa.Array]:
    """In "Adele - Hello (Piano Cover) - Ana Reis" the name after the cover is its maker's."""
    title, artist = capture(titles, _SIGNED_COVER)
    is_name = strings.matches(artist, r"^\p{Lu}\S* \p{Lu}") & plain(artist)
    return choose(is_name, artist, artists), choose(is_name, title, titles)


def bare_artists(artists: pa.Array, known: Known) -> pa.Array:
    """In a motley list, without a year before the name, or a place or an instrument after it."""
    bare = strings.sub(
        strings.sub(artists, _AFTER_ARTIST, r"\1"),
        rf"^(?:{YEAR}:?|[^:]+ {YEAR}:) (\pL+ \pL)",
        r"\1",
    )
    return choose(known.listed(artists) > 0, artists, bare)


def _bracket_closings(titles: pa.Array) -> pa.Array:
    """A year, a venue or a word on quality goes into brackets, where cleaning will find it."""
    # "Summer of 1969" and "Disco 2000" are whole titles.
    linked = strings.matches(titles, rf"(?i)\b(?:{LINKS}|the|since|year) {YEAR}")
    titles = strings.sub(strings.sub(titles, _CLOSING_DATE, r"\1 (\2)"), r"(?i)(\)) cover$", r"\1")
    for closing in (_CLOSING, _FROM_NOISE_ON):
        titles = strings.sub(titles, closing, r"\1 (\2)\3")
    return choose(linked, titles, strings.sub(titles, _CLOSING_YEAR, r"\1\2 (\3)\4"))


def drop_remarks(titles: pa.Array, known: Known) -> pa.Array:
    """In a motley list any line may have further fields: a position, a year, a label, a remark.

    Versions and movements are none of these, and stay.
    """
    titles = strings.sub(titles, rf"^(?:{YEAR}{DASH})?(?:0\d(?:\.? (?:- )?|-))?(\S)", r"\1")
    titles = strings.sub(titles, _UNCLOSED_QUOTE, r"\1")
    title, _, apart = halves(titles, rf"{DASH}|\s//\s|\s\s+")
    titles = choose(apart, title, titles)
    # After the performer, a known artist is the original one: "Ana Reis - Jolene by Dolly Parton".
    title, original, more = capture(titles, _BY)
    titles = choose(known.credited(original) > SURELY_LISTED, _joined(title, more), titles)
    title, remark = capture(titles, rf"^(?P<title>[^(\[]+ {BRACKET}) (?P<remark>[^(\[]+ [^(\[]+)$")
    return _bracket_closings(choose(plain(remark), title, titles))
