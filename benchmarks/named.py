"""How many plays get a genre with no options, and how often AllMusic's editors give the same.

python -m benchmarks.named DATA
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import pandas as pd

import miner
from benchmarks.tables import show
from miner.core.keys import name_keys
from miner.genres.claims import KIN
from miner.reference.artists import Reference
from miner.reference.styles import BETWEEN, genre_of_style

INPUTS: dict[str, tuple[str, dict[str, Any]]] = {
    "KCRW, March 2019": ("kcrw/kcrw-2019.csv.gz", {"since": "2019-03", "until": "2019-03"}),
    "triple j": ("triplej", {}),
    "Belgium": ("belgium", {}),
    "A Last.fm history": ("histories/lastfm-with-ids.csv.gz", {}),
    "All of KCRW": ("kcrw", {}),
}
# AllMusic's names in our words. It has one genre for all of KIN.
IN_OUR_WORDS = {
    **dict.fromkeys((*KIN, "Pop/Rock"), "Rock"),
    **dict.fromkeys(("Vocal", "Easy Listening"), "Easy listening"),
    "Avant-Garde": "Experimental",
    "Comedy/Spoken": "Spoken word",
    "International": "World",
    "New Age": "New age",
    "Rap": "Hip hop",
    "Religious": "Gospel",
    "Stage & Screen": "Soundtrack",
}
FEWEST_ARTISTS = 15  # in a genre that counts toward `per genre`


def agreement(found: pd.DataFrame, truth: pd.Series) -> dict[str, float]:
    """`found` has artists and genres. An artist is judged by its first row."""
    found = found.assign(key=name_keys(found.artist)).drop_duplicates("key")
    found = found.assign(truth=found.key.map(truth)).dropna(subset="truth")
    right = found.genre.replace(IN_OUR_WORDS) == found.truth
    by_genre = right.groupby(found.truth).agg(["mean", "size"])
    return {
        "artists": len(found),
        "commonest genre": by_genre["size"].max() / len(found),
        "right": right[found.genre != ""].mean(),
        "per genre": by_genre["mean"][by_genre["size"] >= FEWEST_ARTISTS].mean(),
    }


def scored(items: pd.DataFrame, truth: pd.Series) -> dict[str, float]:
    named = items.plays[items.genre != ""].sum() / items.plays.sum()
    return {"plays named": named, **agreement(items, truth)}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    labels = pd.read_csv(data / "labels/allmusic-genres.csv", dtype=str, keep_default_na=False)
    truth = labels.genre.replace(IN_OUR_WORDS).groupby(name_keys(labels.artist)).last()
    table = Reference().table
    main_genre = table.styles.str.partition(BETWEEN)[0].map(genre_of_style())
    show("The reference", pd.DataFrame([agreement(table.assign(genre=main_genre), truth)]))

    with TemporaryDirectory() as scratch:
        two_thirds = Path(scratch, "two-thirds.csv")
        table.sample(frac=2 / 3, random_state=0).to_csv(two_thirds, index=False)
        for title, reference in (("No options", None), ("A third hidden", [False, two_thirds])):
            rows = []
            for name, (path, options) in INPUTS.items():
                model = miner.mine(data / path, reference=reference, **options)
                rows.append({"input": name, **scored(model.clusters, truth)})
            show(title, pd.DataFrame(rows))


if __name__ == "__main__":
    main()
