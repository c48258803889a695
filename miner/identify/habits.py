"""Parts of a name that only the rest of the input shows to be no part of it.

"Sleeping with Sirens" is a band, and "Evan Dando with Juliana Hatfield" is Evan Dando, who also
appears alone.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import number_distinct, total_by_row
from miner.core.keys import array_keys
from miner.reference.artists import Reference
from miner.split import credits, versions
from parsers.vocabulary.words import BUILT_IN, Vocabulary

# Text of more bytes than this is no name; it is kept whole, which bounds the time for splitting.
LONGEST_NAME = 1000
# A prefix is a source's label once it stands before this many artists who are known without it.
PREFIXED_ARTISTS = 2
# Titles are those of videos if this share of them say so.
VIDEO_SHARE = 0.02
# A track is analysed in one key or two. More endings such as "1A" number the parts of a series.
MOST_KEYS = 2

_PREFIXED = r"^(?P<prefix>[^:]{2,40}:|\[[^\[\]]{2,40}\]|\([^()]{2,40}\)) ?(?P<rest>[\pL\pN].*)"
_TIGHT_COMMA = r"[^\s\d],\S|\d,[^\s\d]"
_LISTS = {
    "semicolon": r"^(?P<lead>[^;]+);(?P<rest>.+)",
    "tight": r"^(?P<lead>(?:[^,]|, |,\d\d\d\b)+),(?P<rest>\S.*)",
    "loose": r"^(?P<lead>[^,]+), (?P<rest>.+)",
}
_ONE_ACT = r"(?i)&| and |, ?(the|jr|sr|inc|ii+)\b"
_KEY = BUILT_IN.pattern("dj_keys")
_KEYED = rf"^(?P<title>.*\S)(?P<key> - {_KEY}(?: - \d{{2,3}})?| [(\[]{_KEY}[)\]])$"
_BADGE = rf" ?{BUILT_IN.pattern('badges')}"
_VIDEO = rf"\b{versions.BARE_NOISE}\b"
_WITH = r"^(?P<before>.+ [(\[])with (?P<guest>[^()\[\],&]+)(?P<after>.*)"


@dataclass
class Credits:
    """The main artists of the spellings, their guests and their keys, while they are revised."""

    name: pa.Array
    guests: pa.Array
    keys: pa.Array
    reference: Reference

    def where(self, pattern: str) -> np.ndarray:
        """The names that match, and that the reference does not know whole."""
        found = strings.matches(self.name, pattern) & (strings.lengths(self.name) <= LONGEST_NAME)
        found[found] = self.reference.find_keys(self.keys.filter(found)) < 0
        return found

    def held(self, names: pa.Array) -> np.ndarray:
        """Which names stand alone in the input."""
        keys = array_keys(names)
        present = self.keys.filter(strings.find(self.keys, keys) >= 0)
        return (strings.find(keys, present) >= 0) & strings.filled(keys)

    def known(self, names: pa.Array) -> np.ndarray:
        return self.held(names) | (self.reference.knows(names) == 1)

    def revise(self, where: np.ndarray, sure: np.ndarray, name: pa.Array, guests: pa.Array) -> None:
        """`sure`, `name` and `guests` have a place for each spelling that `where` marks."""
        where = where.copy()
        where[where] = sure
        name, guests = name.filter(sure), guests.filter(sure)
        self.name = strings.put(self.name, where, name)
        self.keys = strings.put(self.keys, where, array_keys(name))
        guests = strings.both_texts(guests, self.guests.filter(where))
        self.guests = strings.put(self.guests, where, guests)


def _take_prefixes(found: Credits) -> None:
    """ "Music behind DJ: Can". A prefix that is an artist itself may be a composer, and stays."""
    where = found.where(r"^[(\[]|:.")
    prefix, rest = strings.capture(found.name.filter(where), _PREFIXED)
    label, labels = strings.encode(array_keys(prefix))
    first = number_distinct(label, strings.encode(array_keys(rest))[0])[1]
    artists = np.bincount(label[first], found.known(rest)[first], len(labels))
    alone = found.keys.filter(~strings.mask(pc.ends_with(found.name, ":")))
    is_artist = strings.find(labels, alone.filter(strings.find(alone, labels) >= 0)) >= 0
    is_artist |= found.reference.find_keys(labels) >= 0
    sure = ((artists >= PREFIXED_ARTISTS) & ~is_artist)[label] & strings.filled(rest)
    found.revise(where, sure, rest, strings.blanks(len(rest)))


def _take_guests_after_with(found: Credits) -> None:
    where = found.where(credits.DOUBTFUL)
    split = [credits.split_doubtful(credit) for credit in found.name.filter(where).to_pylist()]
    host, guests = (strings.array([pair[side] for pair in split]) for side in (0, 1))
    found.revise(where, found.held(host), host, guests)


def _take_lists(found: Credits) -> None:
    """Services list a track's artists as "A;B", "A,B" or "A, B", the main one first.

    A comma may also stand in one name, or after a surname, so it needs the evidence of the
    other names with commas. A list that is also written "A & B" is left to be merged with that.
    """
    where = found.where(r"[;,].")
    names = found.name.filter(where)
    semicolon, tight = strings.holds(names, ";"), strings.matches(names, _TIGHT_COMMA)
    styles = {"semicolon": semicolon, "tight": tight & ~semicolon, "loose": ~tight & ~semicolon}
    lead = rest = strings.blanks(len(names))
    for style, among in styles.items():
        first, others = strings.capture(names, _LISTS[style], among)
        lead, rest = strings.fill(lead, first), strings.fill(rest, others)
    turned = found.known(strings.join(" ", rest, lead))
    likely = found.known(lead) & ~turned
    plain = ~strings.matches(names, _ONE_ACT)
    tight, loose = styles["tight"], styles["loose"]
    lists_tightly = tight.sum() > loose.sum() and likely[tight].sum() > turned[tight].sum()
    lists_loosely = 2 * likely[loose & plain].sum() > (loose & plain).sum()
    sure = semicolon | (tight & lists_tightly) | (likely & plain & (tight | lists_loosely))
    sure &= strings.filled(lead) & strings.filled(rest)
    sure &= ~found.known(strings.join(" & ", lead, rest))
    found.revise(where, sure, lead, strings.sub(rest, r" ?[;,] ?(\D)", r", \1"))


def revise_credits(found: Credits) -> None:
    for step in (_take_prefixes, _take_guests_after_with, _take_lists):
        step(found)


def without_own_noise(written: pa.Array, vocabulary: Vocabulary) -> pa.Array:
    noise = versions.own_noise(vocabulary)
    return strings.fill(strings.sub(written, noise), written) if noise else written


def _without_dj_keys(titles: pa.Array) -> pa.Array:
    bare, key = strings.capture(titles, _KEYED)
    title = strings.encode(bare)[0]
    keyed = strings.filled(key) & (total_by_row(title, strings.filled(key)) <= MOST_KEYS)
    return strings.choose(keyed, bare, titles)


def _without_picture_noise(titles: pa.Array, written: pa.Array) -> pa.Array:
    """A last "HD" is noise among videos, or where the title is also written without it."""
    bare = strings.sub(titles, rf" {versions.PICTURE_NOISE}$")
    if strings.equal(bare, titles).all():
        return titles
    of_videos = strings.matches(written, _VIDEO).mean() >= VIDEO_SHARE
    also_bare = strings.find(bare, written.filter(strings.find(written, bare) >= 0)) >= 0
    return strings.choose(also_bare | of_videos, bare, titles)


def _with_guests_marked(titles: pa.Array, reference: Reference) -> pa.Array:
    """ "(with Ry Cooder)" names a guest, and "(with His Song)" does not."""
    before, guest, after = strings.capture(titles, _WITH)
    marked = strings.join("", before, "feat. ", guest, " ", after)
    marked = strings.sub(marked, r" ([,)\]])", r"\1")
    return strings.choose(reference.knows(guest) == 1, marked, titles)


def revise_titles(written: pa.Array, vocabulary: Vocabulary, reference: Reference) -> pa.Array:
    """The titles as `versions.split_title` should see them."""

    def revise(titles: pa.Array) -> pa.Array:
        titles = _without_dj_keys(strings.fill(strings.sub(titles, _BADGE), titles))
        return _with_guests_marked(_without_picture_noise(titles, written), reference)

    titles = without_own_noise(written, vocabulary)
    hints = rf"{_BADGE}|[ (\[]{_KEY}\b| {versions.PICTURE_NOISE}$|[(\[]with "
    return strings.patch(titles, strings.matches(titles, hints), revise)
