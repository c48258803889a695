"""Every figure on the sample's page, counted again from the result files and the clean table."""

import numpy as np
import pandas as pd
import pytest

import miner
from miner.genres.claims import BASES
from tests.report.browsing import follow, lines, link
from tests.report.station import SAMPLE


def share(part, whole):
    return "<0.1%" if 0 < part / whole < 0.001 else f"{part / whole:.1%}"


def some(count, noun):
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def plays_by(table, column):
    return table[table[column] != ""].groupby(column).plays.sum()


def figures(locator):
    """Each row's name and figure."""
    return {row[1]: row[-1] for row in lines(locator)}


def listed_under(page, heading):
    return page.locator(f"#panel .bar:has(h3:text-is('{heading}')) + .rows .row")


@pytest.fixture(scope="module")
def results(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    sample.save(folder)
    return folder


@pytest.fixture(scope="module")
def read(results):
    return lambda name: pd.read_csv(results / f"{name}.csv", keep_default_na=False)


@pytest.fixture(scope="module")
def rows():
    return miner.clean(SAMPLE)


def test_the_page_is_light(results):
    assert (results / "report.html").stat().st_size < 500_000


def test_first_screen(visit, sample, read, rows):
    page, items = visit(sample), read("clusters")
    total, genres = items.plays.sum(), plays_by(items, "genre")
    assert (
        page.inner_text("h1") == f"{len(genres)} genres in {total:,} plays of {len(items)} titles"
    )
    assert f"Read {len(rows):,} rows from {rows.source.nunique()} files" in page.inner_text("#read")
    assert figures(page.locator("#genres .row")) == {g: share(n, total) for g, n in genres.items()}
    for basis, plays in plays_by(items, "genre_basis").items():
        assert f"{share(plays, total)} from {BASES[basis]}" in page.inner_text("#genres > .note")

    clustered = (items.basis == "clustered").sum()
    assert page.locator(".dot").count() == clustered
    assert f"{clustered} of {len(items)} titles" in page.inner_text("#map-note")
    areas = np.array([float(i.get_attribute("r")) ** 2 for i in page.locator(".island").all()])
    sizes = read("genres").plays.sort_values(ascending=False)
    np.testing.assert_allclose(areas / areas.sum(), sizes / sizes.sum(), atol=1e-4)


def test_genres_and_clusters(visit, sample, read):
    page, items = visit(sample), read("clusters")
    total = items.plays.sum()
    for kind, other in {"genre": "cluster_name", "cluster": "genre"}.items():
        for key, own in items[items[kind] != ""].groupby(kind):
            follow(page, **{kind: key})
            plays = own.plays.sum()
            lead = [f"{share(plays, total)} of plays", some(plays, "play"), some(len(own), "title")]
            assert page.inner_text("#panel .lead").split(" · ") == lead
            parts = figures(listed_under(page, "Clusters" if kind == "genre" else "Genres"))
            assert parts == {name: share(n, plays) for name, n in plays_by(own, other).items()}
            first = lines(listed_under(page, "Most played"))[0]
            assert first[1:] == [*own.iloc[0][["title", "artist"]], some(own.plays.max(), "play")]

    rock = items[items.genre == "Rock"]
    follow(page, genre="Rock")
    styles = figures(listed_under(page, "Styles"))
    expected = {name: share(n, rock.plays.sum()) for name, n in plays_by(rock, "style").items()}
    assert styles and styles.items() <= expected.items()


def test_tree(visit, sample, read):
    page, items = visit(sample, link("tree", cluster=1)), read("clusters")
    for summary, column in {".family": "broad_genre", ".cluster": "cluster_name"}.items():
        assert figures(page.locator(f"details{summary} > summary")) == {
            name: share(n, items.plays.sum()) for name, n in plays_by(items, column).items()
        }
    inside, every = items[items.cluster == 1].artist.value_counts(), items.artist.value_counts()
    artists = lines(page.locator(".members summary"))
    assert artists
    for artist, figure in artists:
        part = f"{inside[artist]} of " * int(inside[artist] < every[artist])
        assert figure == part + some(every[artist], "title")


def test_titles_and_artists(visit, sample, read):
    page, items, neighbours = visit(sample), read("clusters"), read("neighbours")
    for item in items[items.basis == "clustered"][::120].itertuples():
        follow(page, artist=item.artist, title=item.title)
        assert page.inner_text("#panel .lead") == f"{item.artist} · {item.plays} plays"
        source = f"Genre from {BASES[item.genre_basis]} · {float(item.confidence):.0%} confidence"
        assert source in page.inner_text("#panel")
        near = neighbours[(neighbours.artist == item.artist) & (neighbours.title == item.title)]
        shown = figures(page.locator("#neighbours .row"))
        assert list(shown) == list(near.neighbour_artist + " – " + near.neighbour_title)
        np.testing.assert_allclose(np.array([*shown.values()], float), near.similarity, atol=6e-4)
        assert sum(map(int, page.locator("#panel td.numeric").all_inner_texts())) == item.plays

        follow(page, artist=item.artist)
        own = items[items.artist == item.artist]
        assert page.inner_text("#panel .lead") == f"{len(own)} titles · {own.plays.sum()} plays"
        titles = {title.title: some(title.plays, "play") for title in own.itertuples()}
        assert figures(listed_under(page, "Most played")) == titles


@pytest.mark.parametrize("chosen", [{}, {"genre": "Jazz"}, {"cluster": 2}], ids=str)
def test_on_air(visit, sample, read, rows, chosen):
    page = visit(sample, link("airtime", **chosen))
    items = read("clusters").set_index("song_id")[["genre", "cluster"]]
    plays = rows[rows.note == ""].drop(columns="genre").join(items, on="song_id", how="inner")
    when = pd.to_datetime(plays.played_at, format="ISO8601", errors="coerce")
    charts = {
        "By hour": when.dt.strftime("%H")[plays.time_precision.isin(["clock", "full"])],
        "By year": when.dt.strftime("%Y")[plays.time_precision.isin(["date", "full"])],
        "By station": plays.corpus[when.notna().groupby(plays.corpus).transform("any")].astype(
            "str"
        ),
        "By programme": plays.programme[plays.programme != ""].astype("str"),
    }
    for title, column in charts.items():
        card = page.locator("#mixes .card", has=page.get_by_text(title, exact=True))
        card.get_by_text("As a table").click()
        card.locator("td").first.wait_for()
        totals, table = column.value_counts(), lines(card.locator("tbody tr"))
        genres = [name for _, name in lines(card.locator(".legend li"))]
        for label, *cells in table:
            total, own = totals.get(label, 0), plays.loc[column.index[column == label]]
            if chosen:
                ((kind, key),) = chosen.items()
                part = (own[kind] == key).sum()
                assert cells == [f"{part:,}", f"{total:,}", share(part, total or 1)]
            else:
                shares = [share((own.genre == genre).sum(), total or 1) for genre in genres]
                assert cells == [f"{total:,}", *shares]
        if chosen and title == "By programme":
            most = column[plays[kind] == key].value_counts()
            assert [row[1] for row in table] == [f"{n:,}" for n in most[:12]]


def test_data_quality(visit, sample, read, rows):
    page, notes = visit(sample), rows.note[rows.note != ""].astype("str").value_counts()
    counted = read("clusters").plays.sum()
    card = page.locator("#findings .card", has_text="Rows read")
    total = f"{len(rows):,} rows read = {counted:,} plays counted + {notes.sum()} rows passed over."
    assert card.locator(".note").first.inner_text() == total
    expected = {"Counted": counted, **notes.add_prefix("Passed over: ")}
    assert {name: cells for name, *cells in lines(card.locator("tbody tr"))} == {
        name: [f"{n:,}", share(n, len(rows))] for name, n in expected.items()
    }
    merged = read("merges").query("decision == 'merged'")
    largest = page.locator("#findings .card", has_text="Largest merges")
    assert largest.locator(".note").first.inner_text().startswith(f"{len(merged)} pairs")
    top = merged.loc[merged.plays.idxmax()]
    cells = lines(largest.locator("tbody tr").first.locator("td"))
    assert cells[0][0] == top["name"] and cells[0][1].endswith(some(top.plays, "play"))
    assert cells[1] == [top.into, some(top.into_plays, "play")]
