"""Whether a list's lines name artists, and on which side. All weights are log-odds."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import combine, first_rows, within
from miner.core.keys import array_keys
from miner.core.strings import choose
from miner.split.syntax import forms as marks
from miner.split.syntax.cues import VERSION, versions
from miner.split.syntax.lines import Lists
from miner.split.syntax.sides import Known, Learner, Sides, cut_unmarked, owner_scores

# Where a list comes from, and how readily its lines name their artists.
FREE_TEXT, COMPILATION, TITLE_COLUMN, ONE_ARTIST = range(4)
DISCS = (COMPILATION, ONE_ARTIST)
_READINESS = np.array([3.0, 1.0, -1.0, -3.3])
# What an artist must score, beyond the form's doubt, on a line that deviates from its list.
_BAR_IN_SPLIT_LIST = np.array([-2.0, -1.5, 0.0, -1.0])
_BAR_IN_WHOLE_LIST = np.array([-0.9, 0.6, 4.0, np.inf])
# The share of a list's lines that put the title first, and how common such lists are.
_TURNED = np.array([0.025, 0.2, 0.8, 0.975])
_PRIOR = np.log([0.8, 0.03, 0.01, 0.16])
_ROUNDS = 2
_MOTLEY = 4
_BAR_WITHOUT_MARK = (1.5, 5.0)  # in a motley list, and in any other


@dataclass(frozen=True)
class About:
    """What is known of each list before its names are weighed."""

    forms: np.ndarray
    origins: np.ndarray
    owners: pa.Array
    known: Known


@dataclass(frozen=True)
class Verdict:
    artist: pa.Array  # by line; empty where the line names none
    title: pa.Array
    form: np.ndarray  # by list from here on; -1 where the lines are titles
    title_first: np.ndarray
    motley: np.ndarray
    confidence: np.ndarray


def _chance(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _log_odds(chance: float) -> float:
    return np.log(chance / (1 - chance))


def _order_of_lists(turns: np.ndarray, lists: Lists) -> np.ndarray:
    """Each list's probability of each share in _TURNED."""
    # No single line outweighs several others.
    odds = np.exp(np.clip(turns, -3.2, 3.2))
    fits = _PRIOR + np.stack([lists.sum(np.log1p(share * (odds - 1))) for share in _TURNED], 1)
    weights = np.exp(fits - fits.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


class _Candidates:
    """The lines that hold a possible separator. Arrays over sides have a row for either end."""

    def __init__(self, cuts: marks.Cuts, forms: np.ndarray, lists: Lists, about: About) -> None:
        self.lists, self.about, self.origins = lists, about, about.origins[lists.of]
        self.doubt, self.built_in_turn = marks.DOUBTS[forms], marks.TURNS[forms]
        self.regular = forms == about.forms[lists.of]
        self.sides = Sides(pa.concat_arrays([cuts.head, cuts.tail]), about.known)
        self.list_of_side = np.tile(lists.of, 2)
        keys, owners = self.sides.keys.take(self.sides.names), array_keys(about.owners)
        self.owned = owner_scores(keys, owners.take(self.list_of_side)).reshape(2, -1)

        self.looks = np.zeros(self.owned.shape)
        self.looks[1] -= 0.5 * strings.filled(cuts.trailer)
        self.looks[1] -= strings.matches(cuts.trailer, rf"(?i)\b{VERSION}\b")
        # A closing number is a part, a year or a tempo.
        self.looks[1] -= 4 * strings.mask(pc.ascii_is_decimal(cuts.tail))
        # Where only one side is in capitals, it is more often the artist.
        head, tail = (strings.mask(pc.utf8_is_upper(side)) for side in (cuts.head, cuts.tail))
        self.looks += [head & ~tail, tail & ~head]
        # One title in two scripts.
        latin = [strings.matches(side, "[A-Za-z]") for side in (cuts.head, cuts.rest)]
        self.looks -= 3 * ((latin[0] != latin[1]) & (self.origins == ONE_ARTIST))
        # A medley has more parts than two.
        self.looks -= 1.5 * (~strings.equal(cuts.head, cuts.front) & (self.origins == ONE_ARTIST))
        bracketed = marks.is_form(forms, *marks.BRACKETS)
        self.version_only = bracketed | marks.is_form(forms, marks.SPACED_DASH, marks.LOOSE_DASH)
        self.version_only[self.version_only] = versions(cuts.rest.filter(self.version_only))
        self.looks[1] -= 8 * self.version_only

        # A list that uses many separators was typed by many hands, so any mark may be one.
        kinds = first_rows(combine(lists.of, forms))
        self.motley = lists[kinds].sum(self.doubt[kinds] <= 1) >= _MOTLEY
        self.motley &= (lists.mean(self.regular) < 0.9) & (about.origins == FREE_TEXT)
        # How sure each side is an artist, and a title.
        self.roles = np.zeros((2, 2 * len(forms)))

    def settle_lists(self, cover: np.ndarray) -> None:
        """Find `named` and `orders`. Lists teach each other names, and none learns from itself."""
        learn = self.sides.learner(self.list_of_side)
        head, tail = repeated = self.sides.repetition(self.list_of_side, 2)
        # On one artist's disc, what repeats is more often a work than a second artist.
        works = 0.6 * repeated * (self.origins == ONE_ARTIST)
        voters = self.regular | ((self.built_in_turn == 0) & (self.doubt <= 1))
        regular, readiness = self.lists[self.regular], _readiness(self.about, cover)
        for _ in range(_ROUNDS + 1):
            self._score(learn)
            self.orders = _order_of_lists((self.turns + tail - head)[voters], self.lists[voters])
            self._turn()
            artists = ((self.scores - works) * [1 - self.turned, self.turned]).sum(0)
            evidence = regular.mean(np.clip(artists, -4, 6)[self.regular])
            self.named = _chance(readiness + cover * np.minimum(regular.sizes**0.5, 2.7) * evidence)
            self.named[regular.sizes == 0] = 0
            self._split()

    def settle_lines(self) -> None:
        """Find the lines that deviate, now learning from the other lines of the same list too."""
        learn = self.sides.learner(np.tile(np.arange(len(self.doubt)), 2))
        for _ in range(_ROUNDS):
            self._score(learn)
            self._turn()
            self._split()

    def _score(self, learn: Learner) -> None:
        names, looks = learn(*self.roles).reshape(2, 2, -1)
        names, looks = names + self.owned, looks + self.looks
        # Many a band looks like a title, so on a disc or in a long list looks alone turn no line.
        steady = (self.lists.sizes[self.lists.of] > 30) | (self.origins != FREE_TEXT)
        most = np.where(steady, 3, np.inf)
        self.scores = names + looks
        self.turns = names[1] - names[0] + np.clip(looks[1] - looks[0], -most, most)
        self.turns += self.built_in_turn

    def _turn(self) -> None:
        self.turned = np.zeros(len(self.turns))
        for usual, probability in zip(_TURNED, self.orders.T, strict=True):
            # Whoever used another separator may have used another order.
            odds = np.where(self.regular, _log_odds(usual), _log_odds(0.15 + 0.7 * usual))
            self.turned += probability[self.lists.of] * _chance(self.turns + odds)

    def _split(self) -> None:
        named, last = self.named[self.lists.of] > 0.5, self.turned > 0.5
        bar = np.where(named, _BAR_IN_SPLIT_LIST[self.origins], _BAR_IN_WHOLE_LIST[self.origins])
        bar += self.doubt - 2 * (named & self.motley[self.lists.of])
        self.split = named & (self.regular | (self.doubt == 0))
        self.split |= np.choose(last, self.scores) > bar
        self.split |= (np.choose(last, self.owned) > 5) & (self.doubt <= 1)
        self.split &= ~(self.version_only & (last | (self.scores[0] < 1.5)))
        # A line in doubt teaches nothing.
        sure = np.clip(2 * np.concatenate([1 - self.turned, self.turned]) - 1, -1, 1)
        self.roles = np.tile(self.split, 2) * np.maximum([sure, -sure], 0) ** 2


def _readiness(about: About, cover: np.ndarray) -> np.ndarray:
    """That a list's lines name artists, before looking at the names."""
    # On one artist's disc, " / " is CDDB's mark for another, and brackets hold composers or guests.
    custom = 3.0 * marks.is_form(about.forms, marks.SLASH)
    custom -= 4 * marks.is_form(about.forms, *marks.BRACKETS)
    custom *= about.origins == ONE_ARTIST
    return _READINESS[about.origins] + custom - marks.DOUBTS[about.forms] + 8 * (cover - 0.6)


def infer(
    texts: pa.Array, lists: Lists, origins: np.ndarray, owners: pa.Array, known: Known
) -> Verdict:
    """Read the distinct lines of each list. `origins` and `owners` (disc artists) go by list."""
    usual, forms = marks.find_forms(texts, lists, np.isin(origins, DISCS))
    # A few lines may share a common punctuation mark by chance.
    cover = lists.sum(forms == usual[lists.of]) / np.maximum(
        lists.sizes + marks.DOUBTS[usual] / 3, 1
    )
    # Lines that no evidence could split are not weighed: they are most of a sound input.
    hopeless = np.isin(origins, (TITLE_COLUMN, ONE_ARTIST)) & (cover < 0.4)
    firm = (origins == ONE_ARTIST)[lists.of] & (marks.DOUBTS[forms] <= 1)
    marked = (forms >= 0) & (firm | ~hopeless[lists.of])
    artist, title = strings.blanks(len(texts)), texts
    if not marked.any():
        none = np.zeros(lists.count, bool)
        return Verdict(artist, title, np.full(lists.count, -1), none, none, np.ones(lists.count))

    known = known.plus(owners, texts.filter(~marked & (origins != FREE_TEXT)[lists.of]))
    about = About(usual, origins, owners, known)
    cuts = marks.cut(texts.filter(marked), forms[marked])
    lines = _Candidates(cuts, forms[marked], lists[marked], about)
    lines.settle_lists(cover)
    lines.settle_lines()

    last, named = lines.turned > 0.5, lines.named > 0.5
    found = within(marked, lines.split)
    artists = choose(last, cuts.tail, cuts.head).filter(lines.split)
    titles = choose(last, strings.join("", cuts.front, cuts.trailer), cuts.rest).filter(lines.split)
    artist, title = strings.put(artist, found, artists), strings.put(title, found, titles)

    bare = ~found & named[lists.of] & ~within(marked, lines.version_only)
    if bare.any():
        *ends, scores = cut_unmarked(texts.filter(bare), known.plus(artists, titles))
        sure = scores > np.where(lines.motley, *_BAR_WITHOUT_MARK)[lists.of[bare]]
        artist = strings.put(artist, within(bare, sure), ends[0].filter(sure))
        title = strings.put(title, within(bare, sure), ends[1].filter(sure))

    built_in = marks.TURNS[usual]
    title_first = np.where(built_in, built_in > 0, lines.orders @ (_TURNED > 0.5))
    sure_of_order = np.maximum(title_first, 1 - title_first)
    confidence = np.where(named, lines.named * sure_of_order, 1 - lines.named)
    form = np.where(named, usual, -1)
    return Verdict(artist, title, form, title_first > 0.5, lines.motley, confidence)
