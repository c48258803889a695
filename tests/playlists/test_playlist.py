from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import miner
from miner.playlists.export import write_playlist
from tests import planted

SONGS = planted.catalogue()
JAZZ, REGGAE = (SONGS[SONGS.truth == genre].iloc[0] for genre in ("Jazz", "Reggae"))


@pytest.fixture(scope="module")
def log():
    plays = planted.plays(SONGS)
    versions = (plays.index % 3 == 0) & (plays.title == JAZZ.title)
    plays["title"] = plays.title.mask(versions, plays.title + " (Live)")
    day = pd.to_timedelta(plays.pop("playlist").astype(int), "D")
    time = pd.Timestamp("2024-01-01 09:00") + day + pd.to_timedelta(plays.index % 10 * 4, "min")
    location = "/music/" + plays.artist + "/" + plays.title + ".mp3"
    seconds = 150 + plays.title.str[0].map(ord) * 2
    return plays.assign(time=time, location=location, duration=seconds)


@pytest.fixture(scope="module")
def model(log):
    labels = SONGS.drop_duplicates("artist").rename(columns={"truth": "genre"})
    return miner.mine(log, reference=False, labels=labels[["artist", "genre"]], min_plays=2)


@pytest.mark.parametrize("seed", [JAZZ.artist, f"{JAZZ.artist} - {JAZZ.title}", "jazz"])
def test_a_list_stays_in_its_seed_s_genre_with_each_artist_once(model, seed):
    tracks = model.playlist(seed, tracks=12)
    assert planted.truth(tracks, SONGS).tolist() == ["Jazz"] * 12
    assert tracks.artist.is_unique
    assert tracks.reason[1:].str.contains("follows").all()


def test_a_named_title_opens_the_list(model):
    rare = SONGS[SONGS.artist == JAZZ.artist].title.iloc[-1]
    assert model.playlist(f"{JAZZ.artist} - {rare}").title[0] == rare


def test_artists_return_only_when_all_are_used_and_songs_never(model):
    tracks = model.playlist(JAZZ.artist, tracks=500)
    assert tracks.artist[: SONGS.artist.nunique()].is_unique
    assert sorted(tracks.title.str.removesuffix(" (Live)")) == sorted(SONGS.title)
    assert tracks.attrs["notes"] == [f"The run has only {len(SONGS)} different songs to give."]


def test_a_journey_crosses_once_and_near_its_middle(model):
    tracks = model.playlist(JAZZ.artist, to=f"{REGGAE.artist} - {REGGAE.title}", tracks=12)
    genres = planted.truth(tracks, SONGS)
    assert (len(tracks), tracks.artist[0], tracks.title[11]) == (12, JAZZ.artist, REGGAE.title)
    assert set(genres[:3]) == {"Jazz"}
    assert set(genres[-3:]) == {"Reggae"}
    assert "Jazz" not in set(genres[genres.eq("Reggae").idxmax() :])


def test_every_seed_is_played(model):
    tracks = model.playlist([JAZZ.artist, REGGAE.artist], tracks=8)
    assert tracks.artist[[0, 4]].tolist() == [JAZZ.artist, REGGAE.artist]


@pytest.mark.parametrize("to", [None, "Reggae"])
def test_minutes_are_met_within_a_track(model, to):
    tracks = model.playlist("Jazz", minutes=60, to=to)
    assert abs(tracks.duration.sum() - 3600) < tracks.duration.max()


def test_a_list_is_repeatable_until_another_draw_is_asked_for(model):
    first, again, other = (model.playlist("Metal", draw=draw).title.tolist() for draw in (0, 0, 1))
    assert first == again != other


def test_deep_cuts_are_played_less_than_familiar_tracks(model):
    deep, familiar = (model.playlist("Metal", prefer=way).plays for way in ("deep", "familiar"))
    assert deep.mean() < 0.8 * familiar.mean()


def test_rested_tracks_were_not_played_lately(model, log):
    lately = set(log.title[log.time > log.time.max() - pd.Timedelta(days=14)])
    assert lately & set(model.playlist("Country", tracks=40).title)
    assert not lately & set(model.playlist("Country", tracks=40, rest=14).title)


@pytest.mark.parametrize("options", [{"level": "artist"}, {"measure": "cooccurrence"}])
def test_other_runs_give_lists_too(log, options):
    tracks = miner.mine(log, reference=False, **options).playlist(JAZZ.artist, tracks=8)
    assert planted.truth(tracks, SONGS).tolist() == ["Jazz"] * 8
    assert len(tracks.merge(log[["artist", "title"]].drop_duplicates())) == 8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tracks": 5, "minutes": 20}, "not both"),
        ({"tracks": 1, "to": "Reggae"}, "from 2"),
        ({"prefer": "new"}, "familiar or deep"),
        ({"out": "list.txt"}, "m3u8"),
    ],
)
def test_mistakes_are_named(model, options, message):
    with pytest.raises(miner.InputError, match=message):
        model.playlist("Jazz", **options)


@pytest.mark.parametrize("ending", ["m3u8", "xspf"])
def test_the_command_writes_a_list_that_reads_back(cli, model, tmp_path, ending):
    model.save(tmp_path / "run", report=False)
    out = tmp_path / f"list.{ending}"

    done = cli("playlist", "Jazz", "--from", tmp_path / "run", "--out", out)

    assert done.returncode == 0, done.stderr
    expected, read = model.playlist("Jazz"), miner.read(out)
    assert read.title.tolist() == expected.title.tolist()
    assert read.location.str.contains("/music/").all()


def test_names_stay_text_in_a_player_s_file(tmp_path):
    track = {"artist": "A\n/etc/x", "title": "<b>&", "album": "", "reason": "", "duration": np.nan}
    tracks = pd.DataFrame([track | {"location": place} for place in ("", "#1.mp3", "C:\\a b.mp3")])
    for ending in ("m3u8", "xspf"):
        write_playlist(tracks, tmp_path / f"list.{ending}")

    places = (tmp_path / "list.m3u8").read_text().splitlines()[2::2]
    assert places == ["A _etc_x - <b>&", "./#1.mp3", "C:\\a b.mp3"]
    root = ElementTree.parse(tmp_path / "list.xspf")
    assert {title.text for title in root.iterfind(".//{*}title")} == {"<b>&"}
    uris = [location.text for location in root.iterfind(".//{*}location")]
    assert uris == ["%231.mp3", "file:///C:/a%20b.mp3"]


def test_christmas_songs_wait_for_a_seed_that_is_one(log):
    hits = miner.mine(log, reference=False).playlist(JAZZ.artist, tracks=5)
    renamed = log.replace({"title": {title: f"{title} Christmas" for title in hits.title[1:]}})
    model = miner.mine(renamed, reference=False)

    assert not model.playlist(JAZZ.artist).title.str.contains("Christmas").any()
    seed = f"{hits.artist[1]} - {hits.title[1]} Christmas"
    assert model.playlist(seed).title[1:].str.contains("Christmas").any()


def test_an_artist_does_not_return_under_a_longer_name(log):
    is_trio = (log.artist == JAZZ.artist) & (log.title != JAZZ.title)
    plays = log.assign(artist=log.artist.mask(is_trio, f"{JAZZ.artist} Trio"))
    model = miner.mine(plays, reference=False, min_plays=2)
    assert f"{JAZZ.artist} Trio" in set(model.clusters.artist)
    for seed in (JAZZ.artist, f"{JAZZ.artist} Trio"):
        assert model.playlist(seed, tracks=12).artist.str.startswith(JAZZ.artist).sum() == 1
