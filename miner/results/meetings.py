"""Where two items met: near each other in a sequence, in one set, or on one page.

`meetings_of` lists one pair's meetings for `miner why`. `count_meetings` counts them for many.
"""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.core import strings
from miner.identify.lookup import locate, split_names
from miner.lists.stamps import time_text
from miner.results.run import Run
from miner.similarity.association import WINDOW
from miner.similarity.cooccurrence import sparse

PAIRS_AT_ONCE = 20_000


def _gaps(run: Run) -> range:
    """How far apart two plays can be and still count for the run's measure."""
    return range(1, (WINDOW if run.is_embedded else 1) + 1)


def _in_set(plays: pd.DataFrame) -> np.ndarray:
    return strings.is_among(plays.kind, ["set"])


def _followed(plays: pd.DataFrame, gap: int) -> np.ndarray:
    """For all but the last `gap` plays: whether its sequence goes on for that many more."""
    lists = plays["list"].to_numpy()
    return (lists[gap:] == lists[:-gap]) & ~_in_set(plays)[:-gap]


def _counted_pages(run: Run) -> pd.DataFrame:
    """The known page counts, with `a` and `b` as rows of the items, or -1."""
    counts = run.page_counts.dropna(subset="pages")
    if counts.empty:
        return counts
    codes, names = pd.factorize(pd.concat([counts.a, counts.b]))
    a, b = locate(split_names(pd.Series(names)), run.items)[codes].reshape(2, -1)
    return counts.assign(a=a, b=b)


def pages_of(run: Run, a: int, b: int) -> pd.DataFrame:
    """Setting and pages, for each count of the pages that name both items."""
    counts = _counted_pages(run)
    both = ((counts.a == a) & (counts.b == b)) | ((counts.a == b) & (counts.b == a))
    return counts.loc[both, ["setting", "pages"]].reset_index(drop=True)


def _meeting_plays(run: Run, a: int, b: int) -> np.ndarray:
    """The earlier and the later play of each meeting, in the order of the plays."""
    item, lists = run.plays["item"].to_numpy(), run.plays["list"].to_numpy()
    in_set = _in_set(run.plays)
    of_a, of_b = (np.flatnonzero(in_set & (item == one)) for one in (a, b))
    _, in_a, in_b = np.intersect1d(lists[of_a], lists[of_b], return_indices=True)
    found = [np.sort([of_a[in_a], of_b[in_b]], axis=0)]
    for gap in _gaps(run):
        first, second = item[:-gap], item[gap:]
        meet = ((first == a) & (second == b)) | ((first == b) & (second == a))
        at = np.flatnonzero(meet & _followed(run.plays, gap))
        found.append(np.array([at, at + gap]))
    pairs = np.hstack(found)
    return pairs[:, np.lexsort(pairs[::-1])]


def _titles(run: Run, plays: pd.DataFrame) -> pd.Series:
    if run.facts.level == "artist":
        return strings.texts_at(plays.title)
    return run.items.title.take(plays["item"]).reset_index(drop=True)


def meetings_of(run: Run, a: int, b: int) -> pd.DataFrame:
    """A row for each time that two items met. `gap` is 1 for neighbours, and empty in a set."""
    pairs = _meeting_plays(run, a, b)
    first, second = (run.plays.take(rows).reset_index(drop=True) for rows in pairs)
    in_set = first.kind == "set"
    name = strings.texts_at(first.album).where(in_set, strings.texts_at(first.programme))
    return pd.DataFrame(
        {
            "corpus": first.corpus,
            "list_name": name.where(name != "", strings.texts_at(first.list_name)),
            "played_at": time_text(first.played_at, first.time_precision),
            "gap": pd.Series(pairs[1] - pairs[0]).mask(in_set),
            "first_title": _titles(run, first),
            "second_title": _titles(run, second),
            "source": first.source,
            "line": first.line,
        }
    )


def _by_pair(first: np.ndarray, second: np.ndarray, size: int) -> sp.csr_array:
    return sparse(np.minimum(first, second), np.maximum(first, second), (size, size))


def _in_sets(member: sp.csr_array, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    parts = (slice(start, start + PAIRS_AT_ONCE) for start in range(0, len(a), PAIRS_AT_ONCE))
    return np.concatenate([(member[a[part]] * member[b[part]]).sum(1) for part in parts])


def _on_pages(counts: pd.DataFrame, place: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Where several settings or spellings counted a pair, the highest count."""
    low, high = np.sort([place[counts.a], place[counts.b]], axis=0)
    pages = pd.Series(counts.pages.to_numpy(float)).groupby([low, high]).max()
    pages = pages.reindex(pd.MultiIndex.from_arrays([a, b]), fill_value=0)
    return pages.to_numpy().clip(0, np.iinfo(np.uint32).max)


def count_meetings(
    run: Run, place: np.ndarray, own: np.ndarray, other: np.ndarray
) -> dict[str, np.ndarray]:
    """How often each pair met, under "beside", "near", "sets" and "pages" as the run has them.

    The pairs are in the numbers that `place` gives the items. It gives -1 to others, and to -1.
    """
    plays, size = run.plays, int(place.max()) + 1
    item, lists = place[plays["item"].to_numpy()], plays["list"].to_numpy()
    in_set = _in_set(plays)
    a, b = np.minimum(own, other), np.maximum(own, other)
    found: dict[str, np.ndarray] = {}
    for gap in () if in_set.all() else _gaps(run):
        at = np.flatnonzero(_followed(plays, gap) & (item[gap:] >= 0) & (item[:-gap] >= 0))
        way = "beside" if gap == 1 else "near"
        found[way] = found.get(way, 0) + _by_pair(item[at], item[at + gap], size)[a, b]
    if in_set.any():
        member = sparse(item[in_set], lists[in_set], (size, lists.max() + 1)).astype(bool)
        found["sets"] = _in_sets(member, a, b)
    if len(counts := _counted_pages(run)):
        found["pages"] = _on_pages(counts, place, a, b)
    return found
