"""Whether a list's lines name artists, and on which side. All weights are log-odds."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from miner.identify import strings
from miner.identify.keys import array_keys
from miner.identify.syntax import forms as marks
from miner.identify.syntax.evidence import Known, Sides, known_ends, owner_scores
from miner.identify.syntax.lines import Lists, choose
from miner.identify.syntax.vocabulary import VERSION, versions

# Where a list comes from, and how readily its lines name their artists.
FREE_TEXT, COMPILATION, TITLE_COLUMN, ONE_ARTIST = range(4)
_READINESS = np.array([2.5, 1.0, -1.0, -4.5])
# What an artist must score, beyond the form's doubt, on a line that deviates from its list.
_BAR_IN_SPLIT_LIST = np.array([-2.0, -1.5, 0.0, -1.0])
_BAR_IN_WHOLE_LIST = np.array([0.5, 1.5, 4.0, np.inf])
# The share of a list's lines that put the title first, and how common such lists are.
_TURNED = np.array([0.025, 0.2, 0.8, 0.975])
_PRIOR = np.log([0.8, 0.03, 0.01, 0.16])
_ROUNDS = 2


@dataclass(frozen=True)
class Verdict:
    artist: pa.Array  # by line; empty where the line names none
    title: pa.Array
    form: np.ndarray  # by list from here on; -1 where the lines are titles
    title_first: np.ndarray
    confidence: np.ndarray


def _chance(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _order_of_lists(turns: np.ndarray, lists: Lists) -> np.ndarray:
    """Each list's probability of each share in _TURNED."""
    odds = np.exp(np.clip(turns, -8, 8))
    fits = _PRIOR + np.stack([lists.sum(np.log1p(share * (odds - 1))) for share in _TURNED], 1)
    weights = np.exp(fits - fits.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


class _Candidates:
    """The lines that hold a possible separator. Arrays over sides have a row for either end."""

    def __init__(
        self,
        cuts: marks.Cuts,
        forms: np.ndarray,
        usual: np.ndarray,
        lists: Lists,
        origins: np.ndarray,
        owners: pa.Array,
        known: Known,
    ) -> None:
        self.lists, self.forms, self.origins = lists, forms, origins[lists.of]
        self.regular = forms == usual[lists.of]
        self.sides = Sides(pa.concat_arrays([cuts.head, cuts.tail]), known)
        self.list_of_side = np.tile(lists.of, 2)
        keys = self.sides.keys.take(self.sides.names)
        self.owned = owner_scores(keys, array_keys(owners).take(self.list_of_side)).reshape(2, -1)
        self.fixed = self.owned.copy()
        self.fixed[1] -= 0.5 * strings.filled(cuts.trailer)
        self.fixed[1] -= 1.5 * strings.matches(cuts.trailer, rf"(?i)\b{VERSION}\b")
        latin = [strings.matches(side, "[A-Za-z]") for side in (cuts.head, cuts.rest)]
        self.fixed -= 3 * ((latin[0] != latin[1]) & (self.origins == ONE_ARTIST))
        self.version_only = marks.is_form(forms, marks.SPACED_DASH, marks.LOOSE_DASH)
        self.version_only[self.version_only] = versions(cuts.rest.filter(self.version_only))

        head, tail = self.sides.repetition(self.list_of_side, 2)
        self.leaning = tail - head + marks.TURNS[forms]

    def turns(self, scores: np.ndarray) -> np.ndarray:
        return scores[1] - scores[0] + self.leaning

    def turned(self, scores: np.ndarray, orders: np.ndarray) -> np.ndarray:
        """Each line's probability of having its title first."""
        share = (orders @ _TURNED)[self.lists.of]
        # Whoever used another separator may have used another order.
        share = np.where(self.regular, share, 0.15 + 0.7 * share)
        return _chance(self.turns(scores) + np.log(share / (1 - share)))

    def split(self, scores: np.ndarray, turned: np.ndarray, named: np.ndarray) -> np.ndarray:
        """Which lines name an artist, given which lists do."""
        named = named[self.lists.of]
        artist = np.where(turned > 0.5, scores[1], scores[0])
        bar = np.where(named, _BAR_IN_SPLIT_LIST[self.origins], _BAR_IN_WHOLE_LIST[self.origins])
        doubt = marks.DOUBTS[self.forms]
        split = (named & (self.regular | (doubt == 0))) | (artist > bar + doubt)
        split |= (np.where(turned > 0.5, self.owned[1], self.owned[0]) > 5) & (doubt <= 1)
        return split & ~(self.version_only & (scores[0] < 1.5))


def infer(
    texts: pa.Array, lists: Lists, origins: np.ndarray, owners: pa.Array, known: Known
) -> Verdict:
    """Read the distinct lines of each list. `origins` and `owners` (disc artists) go by list."""
    usual, forms = marks.find_forms(texts, lists, np.isin(origins, (COMPILATION, ONE_ARTIST)))
    doubt = marks.DOUBTS[usual]
    # A few lines may share a common punctuation mark by chance.
    cover = lists.sum(forms == usual[lists.of]) / np.maximum(lists.sizes + doubt / 3, 1)
    readiness = _READINESS[origins] - doubt + 8 * (cover - 0.6)
    readiness += 3.5 * (marks.is_form(usual, marks.SLASH) & (origins == ONE_ARTIST))
    # Reading a large table for the sake of a few stray dashes would take longer than all else.
    hopeless = (origins == TITLE_COLUMN) & (cover < 0.4)
    marked = (forms >= 0) & ~hopeless[lists.of]
    artist, title = strings.blanks(len(texts)), texts
    if not marked.any():
        none = np.zeros(lists.count, bool)
        return Verdict(artist, title, np.full(lists.count, -1), none, np.ones(lists.count))

    plain = texts.filter(~marked & (origins != FREE_TEXT)[lists.of])
    known = Known(
        pa.concat_arrays([known.artists, owners]), pa.concat_arrays([known.titles, plain])
    )
    cuts = marks.cut(texts.filter(marked), forms[marked])
    lines = _Candidates(cuts, forms[marked], usual, lists[marked], origins, owners, known)
    regular = lines.lists[lines.regular]
    free = marks.TURNS[lines.forms] == 0
    voters = lines.regular | (free & (marks.DOUBTS[lines.forms] <= 1))

    # First the lists teach each other names; then, with the lists settled, the single lines do.
    roles = np.zeros((2, 2 * len(lines.forms)))
    for settled in (False, True):
        groups = np.tile(np.arange(len(lines.forms)), 2) if settled else lines.list_of_side
        learn = lines.sides.learner(groups)
        for _ in range(_ROUNDS + (not settled)):
            scores = learn(*roles).reshape(2, -1) + lines.fixed
            if not settled:
                orders = _order_of_lists(lines.turns(scores)[voters], lines.lists[voters])
            turned = lines.turned(scores, orders)
            if not settled:
                artists = np.clip(turned * scores[1] + (1 - turned) * scores[0], -4, 6)
                weight = np.minimum(np.sqrt(regular.sizes), 2.5)
                named = _chance(readiness + weight * regular.mean(artists[lines.regular]))
                named[regular.sizes == 0] = 0
            split = lines.split(scores, turned, named > 0.5)
            as_artist = np.concatenate([1 - turned, turned])
            roles = np.tile(split, 2) * np.stack([as_artist, 1 - as_artist])

    last = turned > 0.5
    found = marked.copy()
    found[marked] = split
    artist = strings.put(artist, found, choose(last, cuts.tail, cuts.head).filter(split))
    titles = choose(last, strings.join("", cuts.front, cuts.trailer), cuts.rest)
    title = strings.put(title, found, titles.filter(split))
    bare = ~found & (named > 0.5)[lists.of] & strings.holds(texts, " ")
    bare[marked] &= ~lines.version_only
    if bare.any():
        ends = known_ends(texts.filter(bare), pa.concat_arrays([known.artists, artist]))
        artist, title = strings.put(artist, bare, ends[0]), strings.put(title, bare, ends[1])

    title_first = np.where(marks.TURNS[usual], marks.TURNS[usual] > 0, orders @ (_TURNED > 0.5))
    sure_of_order = np.maximum(title_first, 1 - title_first)
    confidence = np.where(named > 0.5, named * sure_of_order, 1 - named)
    return Verdict(artist, title, np.where(named > 0.5, usual, -1), title_first > 0.5, confidence)
