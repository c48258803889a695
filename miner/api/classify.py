"""New plays placed into a finished run's clusters."""

from typing import Any

import numpy as np
import pandas as pd

from miner.api.correction_files import Source
from miner.api.genres import album_codes
from miner.api.identification import identify
from miner.api.observe import evidence_of
from miner.api.read import gather
from miner.cluster.placing import describe, nearest_cluster
from miner.core import strings
from miner.core.frames import without_categories
from miner.genres.assigning import Earlier, artist_of_plays, assign
from miner.genres.claims import COLUMNS, for_all, weight_for
from miner.genres.newcomers import by_neighbours, genres_beside
from miner.genres.referenced import known_claims
from miner.genres.stated import Stated, renamed
from miner.genres.wording import wording
from miner.identify.cleaned import Cleaned
from miner.identify.lookup import locate
from miner.options import ReadOptions
from miner.results.run import Run
from miner.similarity.association import associate
from miner.similarity.embedding import item_vectors
from miner.similarity.evidence import Evidence, artist_spellings
from miner.similarity.spaces import fill_from_links


def _earlier(run: Run, evidence: Evidence, artist: np.ndarray) -> Earlier:
    """The run's genres as claims about the new plays' artists, which are its rows `artist`."""
    found = run.artists.reindex(artist).assign(subject=np.arange(len(artist)))
    found = found[found.genre.fillna("") != ""]
    claims = found[["subject", "genre", "style"]].assign(
        weight=weight_for(found.confidence.to_numpy()), basis=found.genre_basis
    )
    labelled = run.artists[run.artists.genre_basis == "label"]
    known = known_claims(strings.array(labelled.artist), evidence.reference)
    return Earlier(claims, wording(labelled.assign(subject=np.arange(len(labelled))), known))


def _nearest_clusters(run: Run, evidence: Evidence, artist: np.ndarray) -> np.ndarray:
    links = sum(associate(corpus, len(artist)) for corpus in evidence.corpora)
    artists = fill_from_links(run.artist_vectors[artist] * (artist >= 0)[:, None], links)
    return nearest_cluster(item_vectors(evidence, artists), run.centres)


def _clusters_by_music(run: Run, genres: pd.DataFrame) -> np.ndarray:
    """The cluster that holds most of the run's items of each row's style or genre, or -1."""
    found = np.full(len(genres), -1)
    for column in ("genre", "style"):
        counts = run.items[run.items[column] != ""].value_counts([column, "cluster"])
        most = counts[counts > counts.groupby(column).transform("sum") / 2].reset_index()
        number = genres[column].map(most.set_index(column).cluster).to_numpy(int, na_value=0)
        found = np.where(number > 0, number - 1, found)
    return np.where(genres.genre_basis == "company", -1, found)


def _genres(run: Run, evidence: Evidence, cleaned: Cleaned, artist: np.ndarray) -> pd.DataFrame:
    """For each item, as if the run knew only its artist."""
    stated = Stated(None, pd.concat([run.rules, cleaned.genre_rules]))
    album, no_vectors = album_codes(cleaned.rows, evidence), np.zeros((len(artist), 0), np.float32)
    found = assign(evidence, album, no_vectors, stated, _earlier(run, evidence, artist))
    items = without_categories(found.items)
    if (items.genre != "").all():
        return items
    beside = genres_beside(run.artists, *_artists_in_lists(run.items, run.plays))
    more = by_neighbours(found.artists, *_artists_in_lists(evidence.items, evidence.plays), beside)
    more = for_all(more, len(artist)).take(evidence.items.by).reset_index(drop=True)
    return items.mask(items.genre == "", more, axis=0)


def _artists_in_lists(items: pd.DataFrame, plays: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return artist_of_plays(items, plays), plays["list"].to_numpy()


def classify(
    run: Run, inputs: Any, corrections: Source | None, options: ReadOptions
) -> pd.DataFrame:
    """Known items keep their place. New ones go by their artist and by the company they keep."""
    reading, level = gather(inputs, options, corrections), run.facts.level
    cleaned = identify(reading, corrections, artists_only=level == "artist")
    evidence = evidence_of(reading, cleaned.rows, cleaned.names, level)
    artist = locate(
        evidence.artists, run.artists, lambda: artist_spellings(run.spellings, run.items)
    )
    row = locate(evidence.items, run.items, lambda: run.spellings)
    before = without_categories(run.items.reindex(row).reset_index(drop=True))
    names = before[["artist", "title"]].fillna(evidence.items).assign(plays=evidence.items.plays)

    cluster = before.cluster.to_numpy(int, na_value=0) - 1
    genres = _genres(run, evidence, cleaned, artist)
    # What is known of a new artist says more than the few plays beside it.
    is_stranger = (cluster < 0) & (artist[evidence.items.by] < 0)
    cluster = np.where(is_stranger, _clusters_by_music(run, genres), cluster)
    cluster = np.where(cluster >= 0, cluster, _nearest_clusters(run, evidence, artist))
    places = describe(cluster, (before.basis == "clustered").to_numpy(), run.genres)

    settled = renamed(for_all(before[COLUMNS], len(row)), cleaned.genre_rules)
    stays = (settled.genre != "") & (genres.genre_basis != "correction")
    columns = [names, without_categories(places), genres.mask(stays, settled, axis=0)]
    return pd.concat([*columns, evidence.items[["artist_id", "song_id"]]], axis=1).assign(
        new=row < 0
    )
