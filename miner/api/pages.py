"""`miner pages`: how many pages name each artist, and each pair of them."""

from __future__ import annotations

import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import sparse

from miner.api.interface import public
from miner.api.label_files import Table, read_names
from miner.api.model import Model, load
from miner.identify.lookup import display, locate
from miner.similarity.evidence import artist_spellings
from miner.similarity.kernels import Products, Similarity, square
from miner.sources.pages.budget import prior_from, spend
from miner.sources.pages.folder import Folder, read_pages
from miner.sources.pages.phrases import common_words, searched_words
from miner.sources.pages.search import Engine, Name, Search, names_of, search_for
from parsers.errors import InputError
from parsers.files import Paths

if TYPE_CHECKING:
    from miner.sources.http import Limits

# Beyond this many names, a folder's table leaves out the pairs that are on no page.
EVERY_PAIR = 1_000
# Queries are planned on a square of all pairs, and each pair gets a row.
MOST_NAMES_ASKED = 5_000
NAMES_SHOWN = 20

Announce = Callable[[str], None]


def _to_stderr(line: str) -> None:
    print(line, file=sys.stderr)


def _warn_of(names: pd.Series, what: str) -> None:
    if len(names):
        more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
        warnings.warn(f"{what}: {', '.join(names[:NAMES_SHOWN])}{more}", stacklevel=3)


def _listed(artists: Table | Iterable[str]) -> pd.DataFrame:
    table = read_names(artists).replace(r"\s+", " ", regex=True)
    return table[~display(table).str.lower().duplicated()].reset_index(drop=True)


def _prior(guide: Model | str | os.PathLike[str], listed: pd.DataFrame) -> np.ndarray:
    run = (guide if isinstance(guide, Model) else load(guide)).run
    items = run.items
    similarity: Similarity
    if run.facts.level == "title" and (listed.title == "").all():
        similarity = Products(run.artist_vectors)
        leaves = locate(listed, run.artists, lambda: artist_spellings(run.spellings, items))
    else:
        similarity = run.similarity
        rows = locate(listed, items, lambda: run.spellings)
        leaves = np.append(items.leaf.to_numpy(int, na_value=-1), -1)[rows]
    known = np.flatnonzero(leaves >= 0)
    if len(known) < 2:
        raise InputError("--from: that run compares no two of these names; leave the option out")
    distances = np.full((len(listed), len(listed)), np.nan)
    distances[np.ix_(known, known)] = square(similarity, leaves[known])
    return prior_from(distances)


def _ask(
    engine: Engine, searchable: np.ndarray, budget: int | None, prior: np.ndarray | float
) -> np.ndarray:
    """The square of counts, NaN where unknown."""
    counts = np.full((len(searchable), len(searchable)), np.nan)
    numbers = np.flatnonzero(searchable)
    counts[numbers, numbers] = engine.count(np.column_stack([numbers, numbers]))
    nowhere = counts.diagonal() == 0
    counts[np.outer(nowhere, searchable) | np.outer(searchable, nowhere)] = 0
    unasked = np.isnan(counts) & np.outer(searchable, searchable)
    np.fill_diagonal(unasked, False)
    if budget is not None and budget < unasked.sum() // 2:
        return spend(engine, counts, unasked, budget, prior)
    i, j = np.nonzero(np.triu(unasked))
    counts[i, j] = counts[j, i] = engine.count(np.column_stack([i, j]))
    return counts


def _table(labels: pd.Series, a: np.ndarray, b: np.ndarray, counts: np.ndarray) -> pd.DataFrame:
    names = labels.array
    return pd.DataFrame(
        {"a": names.take(a), "b": names.take(b), "pages": pd.array(counts, "Int64")}
    )


def _every_pair(labels: pd.Series, counts: np.ndarray) -> pd.DataFrame:
    a, b = np.triu_indices(len(labels))
    found, most = counts[a, b], np.fmin(counts[a, a], counts[b, b])
    over = np.flatnonzero(found > most)
    capped = labels.array.take(a[over]) + " with " + labels.array.take(b[over])
    _warn_of(pd.Series(capped), f"{len(over):,} pair counts were capped at a name's own count")
    return _table(labels, a, b, np.where(found > most, most, found))


def _pairs_found(labels: pd.Series, folder: Folder, searchable: np.ndarray) -> pd.DataFrame:
    """Every name's own count, and the pairs that are on a page."""
    upper = sparse.triu(folder.together, 1, format="csr") + sparse.eye_array(len(labels), dtype=int)
    a, b, counts = (cells := upper.tocoo()).row, cells.col, cells.data.astype(float)
    counts[a == b] = np.where(searchable, folder.together.diagonal(), np.nan)
    return _table(labels, a, b, counts)


def _count_folder(path: Paths, names: Sequence[Name], search: Search, say: Announce) -> Folder:
    passed_over: Counter[str] = Counter()
    folder = Folder(read_pages(path, passed_over), names, search)
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in sorted(passed_over.items()))
    passed = f" Passed over {passed_over.total():,} other files ({reasons})." if reasons else ""
    say(f"Searched {folder.mentions.shape[0]:,} pages for {len(names):,} names.{passed}")
    return folder


def _check_engine(folder: Paths | None, **remote: object) -> None:
    given = [name.replace("_", "-") for name, value in remote.items() if value]
    if folder is not None and given:
        raise InputError(f"give --folder or --{given[0]}, not both")
    if remote["url"] and remote["wikipedia"]:
        raise InputError("give --url or --wikipedia, not both")


@public
def pages(
    artists: Table | Iterable[str],
    *,
    setting: str = "music",
    keywords: str | None = None,
    folder: Paths | None = None,
    url: str | None = None,
    count_path: str | None = None,
    wikipedia: str | None = None,
    contact: str | None = None,
    delay: float | None = None,
    cache: str | os.PathLike[str] | None = None,
    budget: int | None = None,
    guide: Model | str | os.PathLike[str] | None = None,
    announce: Announce = _to_stderr,
    limits: Limits | None = None,
) -> pd.DataFrame:
    """The page-count table (a, b, pages, setting) for a file, list or table of names.

    The engine is `folder`, or the JSON service at `url`, or else Wikipedia.

    Args:
        artists: The names: artists, or "Artist - Title".
        setting: "music" or "review" adds words to each search; "title" searches titles only.
        keywords: Words to add instead of the setting's.
        folder: A folder or archive of saved pages to count in.
        url: A JSON search service's address, with {query} and perhaps {A_VARIABLE} for a key.
        count_path: Where that service's reply has the count, such as "head.results".
        wikipedia: Another Wikipedia's api.php.
        contact: Your e-mail address, which Wikipedia requires. The default is MINER_CONTACT.
        delay: Seconds between requests.
        cache: The folder in which remote counts are kept.
        budget: Ask about only this many pairs.
        guide: A finished run that helps to choose those pairs.
        announce: Is called with each line that says what will be or was done.
        limits: Retries, timeouts and the size of a reply.

    Returns:
        A row for each name and each pair; `pages` is missing where it is unknown.
    """
    search, listed = search_for(setting, keywords), _listed(artists)
    labels, names = display(listed), names_of(listed)
    _check_engine(
        folder,
        url=url,
        count_path=count_path,
        wikipedia=wikipedia,
        contact=contact,
        cache=cache,
        delay=delay,
    )
    if guide is not None and budget is None:
        raise InputError("--from only guides a --budget; give one")
    if (folder is None or budget is not None) and len(names) > MOST_NAMES_ASKED:
        raise InputError(
            f"{len(names):,} names are over the limit of {MOST_NAMES_ASKED:,} for queries; "
            "shorten the list, or count a --folder in full"
        )
    prior = 1.0 if guide is None else _prior(guide, listed)
    searchable = np.array(
        [all(searched_words(phrase).strip() for phrase in name) for name in names]
    )
    _warn_of(labels[~searchable], "these names hold no word to search for, so stay unknown")
    _warn_of(
        labels[common_words(labels)],
        "these names are common words, so pages on other subjects will count too",
    )

    if folder is None:
        from miner.sources.pages.remote import NO_COUNTS, connect
        from miner.sources.pages.services import choose_service

        service = choose_service(url, count_path, wikipedia)
        with connect(service, names, search, contact, delay, cache, limits) as remote:
            announce(remote.forecast(searchable, budget))
            counts = _ask(remote, searchable, budget, prior)
        if remote.countless and np.isnan(remote.known).all():
            raise InputError(NO_COUNTS)
        if remote.countless:
            warnings.warn(
                f"{remote.countless:,} queries gave no count and stay unknown; "
                "the same command asks for them again",
                stacklevel=2,
            )
        table = _every_pair(labels, np.where(np.isnan(counts), remote.known, counts))
    else:
        engine = _count_folder(folder, names, search, announce)
        if budget is None and len(names) > EVERY_PAIR:
            table = _pairs_found(labels, engine, searchable)
        else:
            table = _every_pair(labels, _ask(engine, searchable, budget, prior))
    return table.assign(setting=setting)
