"""Page counts from a search service, each kept on disk as it arrives."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import numpy as np

from miner.core.cache import cache_folder
from miner.core.progress import bar
from miner.options import Location
from miner.sources.http import Client, Limits
from miner.sources.pages.search import Name, Search
from miner.sources.pages.services import Service
from parsers.errors import InputError

# After this many replies in a row without a count, check that the service still counts at all.
DOUBTFUL_STREAK = 10
NO_COUNTS = "no reply held a count; check the address, --count-path, the key and its daily limit"


def open_cache(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        cache = sqlite3.connect(path, isolation_level=None, timeout=60)
        cache.execute("PRAGMA journal_mode = WAL")
        cache.execute("PRAGMA synchronous = NORMAL")
        cache.execute(
            "CREATE TABLE IF NOT EXISTS page_counts (scope TEXT, a TEXT, b TEXT, pages INTEGER,"
            " PRIMARY KEY (scope, a, b)) WITHOUT ROWID"
        )
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path}: {error}; delete it, or give another folder with --cache"
        ) from None
    return cache


class Remote:
    """Asks only for what the cache lacks. `known` is the square of counts so far, else NaN."""

    LATENCY = 0.2  # seconds that a search is expected to take

    def __init__(
        self,
        service: Service,
        client: Client,
        cache: sqlite3.Connection,
        names: Sequence[Name],
        search: Search,
    ) -> None:
        self.service, self.client, self.cache = service, client, cache
        self.names, self.search = names, search
        # Hashed, since an address may have a key typed into it.
        scope = json.dumps([service.identity, search.keywords, search.in_title])
        self._scope = hashlib.sha256(scope.encode()).hexdigest()[:16]
        self._keys = ["\t".join(name) for name in names]
        self._streak = self.countless = 0
        self.progress = bar(None, "Asking", unit=" requests")

        self.known = np.full((len(names), len(names)), np.nan)
        number = {key: i for i, key in enumerate(self._keys)}
        kept = cache.execute("SELECT a, b, pages FROM page_counts WHERE scope = ?", [self._scope])
        for a, b, pages in kept:
            if a in number and b in number:
                self.known[number[a], number[b]] = self.known[number[b], number[a]] = pages

    def forecast(self, searchable: np.ndarray, budget: int | None) -> str:
        """Say what the run will cost, and show progress against that."""
        missing, own = np.isnan(self.known), self.known.diagonal()
        somewhere = searchable & (own != 0)
        pairs = int(np.triu(missing & np.outer(somewhere, somewhere), 1).sum())
        pairs = pairs if budget is None else min(pairs, budget)
        singles = int((missing.diagonal() & searchable).sum())
        self.progress.total = requests = singles + pairs
        time = timedelta(seconds=round(requests * (self.client.delay + self.LATENCY)))
        return (
            f"Up to {requests:,} requests ({singles:,} for names, {pairs:,} for pairs), taking "
            f"about {time}. {np.triu(~missing).sum():,} counts are cached; a stopped run resumes."
        )

    def count(self, pairs: np.ndarray) -> np.ndarray:
        for i, j in pairs[np.isnan(self.known[pairs[:, 0], pairs[:, 1]])]:
            pages = self._ask(i, j)
            self.progress.update()
            self.countless += pages is None
            self._streak = self._streak + 1 if pages is None else 0
            if pages is not None:
                self.known[i, j] = self.known[j, i] = pages
                row = [self._scope, *sorted([self._keys[i], self._keys[j]]), pages]
                self.cache.execute("INSERT OR REPLACE INTO page_counts VALUES (?, ?, ?, ?)", row)
            elif self._streak == DOUBTFUL_STREAK:
                self._check_still_counting()
        return self.known[pairs[:, 0], pairs[:, 1]]

    def _ask(self, i: int, j: int) -> int | None:
        phrases = list(dict.fromkeys([*self.names[i], *self.names[j]]))
        request = self.service.request(phrases, self.search)
        return self.client.ask(request, self.service.read) if request else None

    def _check_still_counting(self) -> None:
        """Some services give no count where nothing matches, so repeat a query that had one."""
        own = self.known.diagonal()
        if np.isnan(own).all():
            if self.search.in_title:  # many names are in no title
                return
            raise InputError(NO_COUNTS)
        best = int(np.nanargmax(own))
        if self._ask(best, best) is None:
            raise InputError(
                "the service has stopped giving counts, perhaps at its daily limit; "
                "run the same command later to resume"
            )
        self._streak = 0


@contextmanager
def connect(
    service: Service,
    names: Sequence[Name],
    search: Search,
    contact: str | None,
    delay: float | None,
    cache: Location | None,
    limits: Limits | None,
) -> Iterator[Remote]:
    delay = service.delay if delay is None else max(delay, service.least_delay)
    with Client(
        contact, delay=delay, keys=service.keys, limits=limits, rest=service.rest
    ) as client:
        if service.needs_contact and not client.contact:
            raise InputError(
                "Wikipedia must be able to reach you: give your e-mail address with --contact "
                "or MINER_CONTACT, or count saved pages with --folder"
            )
        with closing(open_cache(cache_folder(cache) / "page-counts.sqlite")) as database:
            remote = Remote(service, client, database, names, search)
            with remote.progress:
                yield remote
