"""What is left around the title of a free line once its artist is known."""

import pyarrow as pa

from miner.core import strings
from miner.core.strings import capture, choose, fill
from miner.split.syntax import extras
from miner.split.syntax.cues import BRACKET, DASH, LINKS, YEAR
from miner.split.syntax.lines import Fields, Lists
from miner.split.versions import read_tag

_QUOTED = r"""^(?:["“„«「『]|'')\s*(?P<title>[^"”“»」』]+?),?(?:["”“»」』]|'')(?P<more>[^"”]*)$"""
_ALBUM_AND_NUMBER = r"^\[(?P<album>[^\[\]]+?)(?: CD\d+)? #0*(?P<number>\d+)\] (?P<title>.+)$"
_CITED = r'^["“](?P<title>[^"“”]+?)(?:,["”]|["”],) (?P<album>[^"“”]+)$'
_LABEL = r"^(?P<title>.+) \[(?P<label>[^\[\]]+)\]$"
_PERFORMER = (
    r"(?i)^(?P<title>.+?)[\s(\[-]+(?:(?:as|live|acoustic) )?(?:cover(?:ed)?|performed|sung) by "
    r"(?P<artist>[^()\[\]]+)[)\]]?(?P<more>.*)$"
)


def further_fields(titles: pa.Array, lists: Lists) -> Fields:
    """The fields of '[Dummy #11] Glory Box', '"Glory Box," Dummy' and 'Glory Box [Go! Beat]'."""
    album, number, bare = capture(titles, _ALBUM_AND_NUMBER)
    titles = fill(bare, titles)
    bare, source = capture(titles, _CITED)
    cited = lists.habit(extras.plain(source))
    titles, album = choose(cited, bare, titles), choose(cited, source, album)
    bare, label = capture(titles, _LABEL)
    labelled = lists.habit(strings.filled(label)) & (lists.sizes > 2)[lists.of]
    # "[Clean]" is a tag, and "[Part Two]" belongs to the title.
    labelled[labelled] = [read_tag(text) is None for text in label.filter(labelled).to_pylist()]
    labelled = lists.habit(labelled & extras.plain(label))
    titles, label = choose(labelled, bare, titles), choose(labelled, label, "")
    return {"title": titles, "album": album, "number": number, "label": label}


def unquote(titles: pa.Array) -> pa.Array:
    """'"Help" Live' becomes 'Help (Live)'."""
    title, more = capture(titles, _QUOTED)
    more = strings.sub(more, r"^[\s,.:~-]+")
    more = strings.sub(strings.sub(more, r"^([^()\[\]]+)$", r"(\1)"), "^(.)", r" \1")
    return choose(strings.filled(title), strings.join("", title, more), titles)


def performers(artists: pa.Array, titles: pa.Array) -> tuple[pa.Array, pa.Array]:
    """In "Dolly Parton - Jolene (cover by Ana)" the one who plays is Ana."""
    title, artist, more = capture(titles, _PERFORMER)
    more = strings.sub(more, "^(.)", r" \1")
    return fill(artist, artists), fill(strings.join("", title, more), titles)


def drop_remarks(titles: pa.Array) -> pa.Array:
    """In a motley list any line may have further fields: a position, a year, a label, a remark.

    Versions and movements are none of these, and stay.
    """
    titles = strings.sub(titles, r"^0\d\.? (?:- )?(\S)", r"\1")
    title, _, apart = extras.pairs(titles, DASH)
    titles = choose(apart & ~strings.matches(title, r"[(\[][^)\]]*$"), title, titles)
    title, remark = capture(titles, rf"^(?P<title>[^(\[]+ {BRACKET}) (?P<remark>[^(\[]+ [^(\[]+)$")
    titles = choose(extras.plain(remark), title, titles)
    # "Summer of 1969" and "Disco 2000" are whole titles.
    linked = strings.matches(titles, rf"(?i)\b(?:{LINKS}|the|since|year) {YEAR}")
    dated = strings.sub(
        titles, rf"^([^(\[]+ [^(\[]+?)[ ,-]+({YEAR})\b\.?( [(\[].*)?$", r"\1 (\2)\3"
    )
    return choose(linked, titles, dated)
