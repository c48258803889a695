"""Which spellings within one scope are one name: an artist's titles or albums, or versions."""

from functools import partial

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.codes import pack
from miner.core.keys import title_keys
from miner.identify.context import Context
from miner.identify.differences import SLIPS, Differences
from miner.identify.nodes import Nodes
from miner.identify.scores import (
    CAREFUL_POINTS,
    CAREFUL_SOURCE,
    DOUBT_SCORE,
    VETO,
    Terms,
    judge_pairs,
    verdicts,
)
from miner.identify.word_changes import SHORT_WORD

LEAST_SIMILARITY = 70
# A spelling played more than twice, and a third as often as the other, may be a song of its own.
ESTABLISHED = 3
LONG_TITLE = 9
LONG_WORD = 8
MANY_WORDS = 3
STRAY_PLAYS = 2
# A key this long that ends in the middle of a word was cut off by a field's width.
CUT_TITLE = 20
# Letters that a bracket or a dash must add to be more than a slip.
ANNOTATION = 4
_WINDOW, _OVERLAP = 12, 0.5  # see `candidates`
_TRACK_NUMBER = r"^[0-2]?\d[ .)-]+"
_SURE_TRACK_NUMBER = r"^0\d|^\d+ ?[.)-]"
_BRACKETS = r"\([^()]*\)?|\[[^\[\]]*\]?"


def _is_evident_slip(pairs: Differences, together: np.ndarray, among: np.ndarray) -> np.ndarray:
    """The only differences that merge in a source that seldom mistypes.

    Names that are `together` on one album are two tracks, unless one is rare, or has a letter
    lost, added or swapped inside a word: people name songs "Parabol" and "Parabola", but not
    "Citzen" and "Citizen".
    """
    same_start, same_end = pairs.word_edges(among)
    sizes = pairs.nodes.words.sets.sizes
    several = np.maximum(sizes(pairs.name), sizes(pairs.into)) > 1
    word = np.minimum(pairs.own.longest, pairs.other.longest)
    inside, one = same_start & same_end & (word + several > SHORT_WORD), pairs.edits == 1
    unmistakable = one & inside & ~pairs.changed_letter & ~pairs.real_words
    unmistakable |= pairs.doubled_letter(among & one & (pairs.shorter >= LONG_TITLE))
    likely = one & several & ~pairs.changed_letter & (same_start | ~pairs.replaced_words)
    likely |= (
        one & inside & (~pairs.changed_letter | (several & ~pairs.real_words & ~pairs.short_words))
    )
    likely |= (pairs.edits <= SLIPS) & inside & (word >= LONG_WORD) & ~together
    likely |= pairs.own.count + pairs.other.count == 0
    cut = pairs.cut_short(same_start & (pairs.shorter >= CUT_TITLE))
    damaged = pairs.damaged & (pairs.edits <= SLIPS)
    return unmistakable | damaged | ((likely | cut) & (pairs.rare | ~together))


def _numbers_differ(pairs: Differences, shared: np.ndarray) -> np.ndarray:
    """A rare spelling on the same album may lack the number, or call the only part "1"."""
    garbled = pairs.replaced_words & (pairs.edits <= SLIPS + 1)
    added = (pairs.into_number == 0) & ((pairs.number == 1) | garbled)
    excused = ((pairs.number == 0) | added) & shared & pairs.rare
    one_word = (pairs.own.count == 1) & (pairs.other.count == 1)
    numerals = one_word & pairs.own.numeral & pairs.other.numeral
    return ((pairs.number != pairs.into_number) & ~excused) | numerals


def _terms_of_words(pairs: Differences, shared: np.ndarray, of_songs: bool) -> Terms:
    """What the words that differ show, beside the plays."""
    stray = pairs.rare & (pairs.plays <= STRAY_PLAYS)
    established = pairs.plays * ESTABLISHED > np.maximum(pairs.into_plays, 2 * ESTABLISHED)
    # "Colour" and "Color" are both real words, but in a long title one letter is a spelling.
    respelt = (pairs.edits == 1) & (pairs.shorter >= LONG_TITLE) & ~pairs.short_words
    other_words = (pairs.real_words | pairs.short_words) & ~respelt
    sizes = pairs.nodes.words.sets.sizes
    words = np.minimum(sizes(pairs.name), sizes(pairs.into))
    mostly = (words >= MANY_WORDS) & (pairs.own.count <= 1) & (pairs.other.count <= 1)
    # A word added at the end may name a remixer.
    mostly &= (shared | (pairs.rare & ~other_words)) & ~(pairs.extended & (pairs.growth > 0))
    # A word more makes another album, unless it only spells out "Volume" before the number.
    other_album = (not of_songs) & (pairs.number == 0)
    shortened = pairs.added_words & (pairs.extended | ~mostly | other_album)
    doubtful = pairs.short_words & ~pairs.damaged & ~pairs.very_rare
    doubtful &= ~(pairs.rare & pairs.own.unknown & ~pairs.other.unknown)
    # People misremember an album's name, and now and then a word of a long title.
    misheard = stray & (words >= MANY_WORDS) if of_songs else pairs.rare
    unlike = pairs.unlike_words
    return {
        "seen once or twice beside it": (4, shared & stray),
        "one slip": (6, (pairs.edits == 1) & ~other_words),
        "small words differ": (8, pairs.own.count + pairs.other.count == 0),
        "unknown word": (4, pairs.replaced_words & pairs.own.unknown & ~other_words),
        "other words": (-4, other_words & (pairs.edits > 1)),
        "quite another word": (-8, pairs.real_words & (pairs.edits > SLIPS) & ~pairs.very_rare),
        "words that are not alike": (-25, unlike & ~misheard),
        "a word may be misheard": (-6, unlike & misheard & pairs.real_words & of_songs),
        "both may be real": (-30, doubtful),
        "both are well played": (-20, established & (shortened | other_words)),
        "added words": (-10, pairs.added_words & ~mostly & ~(shared & pairs.rare)),
        "all words but one agree": (6, mostly & (pairs.edits > 1)),
        "one word against several": (-25, pairs.added_words & (words <= 1)),
    }


def _judge(nodes: Nodes, context: Context, name: np.ndarray, into: np.ndarray) -> pd.DataFrame:
    pairs = Differences(nodes, name, into, LEAST_SIMILARITY)
    name, into = pairs.name, pairs.into
    shared = context.items.shared(name, into) > 0
    elsewhere = ~shared & (context.items.sizes(name) > 0) & (context.items.sizes(into) > 0)
    bracketed, into_bracketed = pairs.either_matches(r"[(\[/]| -|- ")
    annotated = bracketed & ~into_bracketed & (pairs.growth > ANNOTATION)
    of_songs, careful = context.what == "album", context.careful[name]
    unproven = careful & ~_is_evident_slip(pairs, shared & of_songs, careful)
    terms = {
        f"shared {context.what}": (8, shared),
        f"no shared {context.what}": (-3, elsewhere & ~pairs.rare),
        "rare spelling": (5, pairs.rare),
        "very rare": (3, pairs.very_rare),
        "damaged text": (15, pairs.damaged & (pairs.edits <= SLIPS)),
        **_terms_of_words(pairs, shared, of_songs),
        "an addition that may name a version": (-20, annotated),
        "lengths differ": (-20, context.other_length(name, into)),
        CAREFUL_SOURCE: (CAREFUL_POINTS, unproven),
        "another track of the album": (VETO, context.other_track(name, into)),
        "numbers differ": (VETO, _numbers_differ(pairs, shared)),
        "another of a series": (VETO, pairs.designators(shared)),
    }
    return verdicts(name, into, pairs.similarity, terms)


def _with_and_without(nodes: Nodes, context: Context) -> pd.DataFrame:
    """Names that are another name with a bracket, or with a track number in front.

    "I Ran" is "I Ran (So Far Away)" where the long form is the usual one, on the same album. A
    bracket that is seldom written may name a remixer, so that spelling stays apart.
    """
    extras = f"{_TRACK_NUMBER}|{_BRACKETS}"
    long = nodes.active[strings.matches(nodes.name, extras)[nodes.active]]
    bare = title_keys(strings.sub(nodes.name.take(long), extras, " "))
    wanted = pack(nodes.scope[long], strings.find(bare, nodes.names.keys.text).clip(0))
    present = pack(nodes.scope, nodes.key)
    short = np.searchsorted(present, wanted).clip(max=len(nodes) - 1)
    found = (present[short] == wanted) & nodes.comparable[short] & (short != long)
    long, short = long[found], short[found]
    name, into = nodes.ordered(pack(long, short))
    extra = nodes.words.extra(long, short)
    text = nodes.name.take(long)
    numbered = strings.matches(text, rf"{_TRACK_NUMBER}.*\pL")
    shared, opening = context.items.shared(name, into) > 0, strings.matches(text, r"^[(\[]")
    # "2 Meisjes" is a song, and "02 Meisjes" a file.
    evident = opening | strings.matches(text, _SURE_TRACK_NUMBER)
    stray_number = numbered & (nodes.plays[long] < nodes.plays[short]) & (evident | shared)
    terms = {
        "bracket": (0, ~numbered),
        "track number": (10, stray_number),
        f"shared {context.what}": (6, shared),
        "the long form is usual": (6, ~numbered & (nodes.plays[long] > nodes.plays[short])),
        "the bracket opens the title": (12, opening),
        CAREFUL_SOURCE: (-10, context.careful[name] & ~evident),
        "another track of the album": (VETO, context.other_track(name, into)),
        "another of a series": (
            VETO,
            extra.designator | strings.matches(text, r"(?i)[(\[].*(\d|\bp(ar)?t)"),
        ),
    }
    return verdicts(name, into, np.full(len(name), DOUBT_SCORE), terms)


def judge_titles(nodes: Nodes, context: Context) -> pd.DataFrame:
    """The verdicts on the similar names within each scope."""
    pairs = nodes.ordered(nodes.similar(nodes.scope[nodes.active], nodes.active, _WINDOW, _OVERLAP))
    judged = judge_pairs(nodes, pairs, partial(_judge, nodes, context))
    return pd.concat([judged, _with_and_without(nodes, context)])
