"""The artist and the title of each distinct line: by its separator, or else by a known name."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from miner.core import strings
from miner.core.codes import within
from miner.core.strings import choose
from miner.split.syntax import forms as marks
from miner.split.syntax.beliefs import settle_beliefs
from miner.split.syntax.cuts import cut_lines
from miner.split.syntax.groups import COMPILATION, FREE_TEXT, ONE_ARTIST, TITLE_COLUMN, LineGroups
from miner.split.syntax.known import Known
from miner.split.syntax.marked import gather_marked
from miner.split.syntax.unmarked import cut_unmarked, unmarked_habits

# With its form on fewer lines, no evidence could split a column of titles or one artist's disc.
_LEAST_COVER = 0.4
# What a name must score to split a line without a separator: where that is usual, where the other
# lines have one, and on a disc or in a table, where a bare line is nearly always a title.
_BAR_IF_USUAL, _BAR_IN_TEXT, _BAR_ELSEWHERE = 1.0, 3.0, 6.0
# Against a name at the end of such a line: in a motley list, and in an orderly one. There a bare
# line is often a remark, and remarks end with names.
_END_COST, _ORDERLY_END_COST = 1.0, 4.0
_AGAINST_HABIT = 3.0
_FEW_NAMED = 0.3
# Confidence in a list that is split by known names alone, since it rests on half of its lines.
_UNMARKED_CONFIDENCE = 0.8


@dataclass(frozen=True)
class Inferred:
    artist: pa.Array  # by line; empty where the line names none
    title: pa.Array
    whole: np.ndarray  # by line: a title with its version, which nothing is to split
    named: np.ndarray  # by list from here on
    form: np.ndarray  # NONE where the list has no separator
    title_first: np.ndarray
    motley: np.ndarray
    confidence: np.ndarray

    def with_lines(self, lines: np.ndarray, artists: pa.Array, titles: pa.Array) -> "Inferred":
        artist = strings.put(self.artist, lines, artists)
        return replace(self, artist=artist, title=strings.put(self.title, lines, titles))


def _worth_weighing(usage: marks.Usage, lists: LineGroups, origins: np.ndarray) -> np.ndarray:
    """Lines that no evidence could split are left out: they are most of a sound input."""
    hopeless = np.isin(origins, (TITLE_COLUMN, ONE_ARTIST)) & (usage.cover < _LEAST_COVER)
    firm = (origins == ONE_ARTIST)[lists.of] & (marks.DOUBTS[usage.of_line] <= marks.FIRM)
    return (usage.of_line != marks.NONE) & (firm | ~hopeless[lists.of])


def _split_marked(
    texts: pa.Array, lists: LineGroups, origins: np.ndarray, owners: pa.Array, known: Known
) -> Inferred:
    usage = marks.find_forms(texts, lists, origins, known)
    marked = _worth_weighing(usage, lists, origins)
    no_line, no_list = np.zeros(len(texts), bool), np.zeros(lists.count, bool)
    no_form, certain = np.full(lists.count, marks.NONE), np.ones(lists.count)
    nobody = strings.blanks(len(texts))
    unsplit = Inferred(nobody, texts, no_line, no_list, no_form, no_list, no_list, certain)
    if not marked.any():
        return unsplit

    known = known.plus(titles=texts.filter(~marked & (origins != FREE_TEXT)[lists.of]))
    usage, lists = replace(usage, of_line=usage.of_line[marked]), lists[marked]
    cuts = cut_lines(texts.filter(marked), usage.of_line, usage.motley[lists.of], known)
    lines = gather_marked(cuts, usage, lists, origins, owners, known)
    beliefs = settle_beliefs(lines, usage, origins)

    artists = choose(beliefs.turned, cuts.tail, cuts.head).filter(beliefs.split)
    turned_titles = strings.join("", cuts.front, cuts.trailer)
    titles = choose(beliefs.turned, turned_titles, cuts.rest).filter(beliefs.split)
    named, built_in = beliefs.named > 0.5, marks.TURNS[usage.of_list]
    title_first = np.where(built_in, built_in > 0, beliefs.list_turned)
    sure_of_order = np.maximum(title_first, 1 - title_first)
    return replace(
        unsplit.with_lines(within(marked, beliefs.split), artists, titles),
        whole=within(marked, lines.version_only & (lines.doubt <= marks.FIRM)),
        named=named,
        form=np.where(named, usage.of_list, marks.NONE),
        title_first=title_first > 0.5,
        motley=usage.motley,
        confidence=np.where(named, beliefs.named * sure_of_order, 1 - beliefs.named),
    )


def _find_unmarked_lists(
    found: Inferred, lists: LineGroups, origins: np.ndarray, known: Known
) -> Inferred:
    """Lists that name their artists without any separator."""
    lines = (~found.named & np.isin(origins, (FREE_TEXT, COMPILATION)))[lists.of] & ~strings.filled(
        found.artist
    )
    if not lines.any():
        return found
    first, last = unmarked_habits(found.title.filter(lines), lists[lines], known)
    return replace(
        found,
        named=found.named | first | last,
        title_first=np.where(first | last, last, found.title_first),
        confidence=np.where(first | last, _UNMARKED_CONFIDENCE, found.confidence),
    )


def _split_unmarked(
    found: Inferred, lists: LineGroups, origins: np.ndarray, known: Known
) -> Inferred:
    split = strings.filled(found.artist)
    bare = ~split & found.named[lists.of] & ~found.whole
    if not bare.any():
        return found
    habit = found.form == marks.NONE
    bars = np.select(
        [habit | found.motley, origins == FREE_TEXT], [_BAR_IF_USUAL, _BAR_IN_TEXT], _BAR_ELSEWHERE
    )
    at_start = _AGAINST_HABIT * (habit & found.title_first)
    at_end = np.select(
        [habit, found.motley], [_AGAINST_HABIT * ~found.title_first, _END_COST], _ORDERLY_END_COST
    )
    known = known.plus(found.artist.filter(split), found.title.filter(split))
    costs = np.array([at_start, at_end])[:, lists.of[bare]]
    texts = found.title.filter(bare)
    artists, titles, scores = cut_unmarked(texts, costs, ~habit[lists.of[bare]], known)
    # Where few of the bare lines surely hold a name, the others are titles.
    of_titles = ~habit & (lists[bare].mean(scores > _BAR_IN_TEXT) < _FEW_NAMED)
    bars[of_titles] = np.maximum(bars[of_titles], _BAR_IN_TEXT)
    sure = (scores > bars[lists.of[bare]]) & (known.listed(texts) == 0)
    return found.with_lines(within(bare, sure), artists.filter(sure), titles.filter(sure))


def infer(
    texts: pa.Array, lists: LineGroups, origins: np.ndarray, owners: pa.Array, known: Known
) -> Inferred:
    """Read the distinct lines of each list. `origins` and `owners` (disc artists) go by list."""
    found = _split_marked(texts, lists, origins, owners, known)
    return _split_unmarked(
        _find_unmarked_lists(found, lists, origins, known), lists, origins, known
    )
