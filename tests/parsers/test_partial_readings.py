"""Files in which the plainest reading loses a row, or puts names in the wrong field."""

import json

import pytest

import miner
from parsers.errors import InputError
from tests.parsers.songs import SONGS


@pytest.fixture
def songs(tmp_path):
    def read(name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        entries = miner.read(tmp_path / name, **options)
        return list(zip(entries.artist, entries.title, strict=True))

    return read


def chart(first):
    rest = "".join(
        f"<li><h3>{place}</h3><div><p>{title}</p>{artist}</div></li>"
        for place, (artist, title) in enumerate(SONGS[1:], 2)
    )
    return f"<html><body><section><div>1</div>{first}</section><ul>{rest}</ul></body></html>"


def test_a_chart_keeps_its_featured_first_place(songs):
    assert songs("chart.html", chart("<h1>Sinnerman</h1><h2>Nina Simone</h2>")) == SONGS


def test_a_first_place_among_other_texts_is_refused(songs):
    with pytest.raises(InputError, match="first place"):
        songs("chart.html", chart("<p>New</p><h1>Sinnerman</h1><h2>Nina Simone</h2>"))


def test_details_after_the_names_are_no_part_of_the_title(songs):
    details = "8A - 126 - 4:34 - 2009 - House - Energy 7"
    assert songs("crate.txt", "".join(f"{a} - {t} - {details}\n" for a, t in SONGS)) == SONGS


def test_a_title_without_its_artist_has_an_order_of_its_own(songs):
    files = [("Vexmoor", "Tilt"), ("Vexmoor", "Ember"), ("Quillon", "Drift")]
    lines = [f"{t} - {a}" for a, t in SONGS] + [f"{a} - {t} - " for a, t in files]
    assert songs("stream.txt", "\n".join(lines)) == SONGS + files


def test_a_numbered_part_is_one_title(songs):
    titles = ["Dawn", "Tide", "Dawn_II", "Tide_II", "Dusk_II", "Dawn_III"]
    text = "".join(f"{4 * n:02}:00 {title}\n" for n, title in enumerate(titles))
    assert songs("album.txt", text) == [("", title) for title in titles]


def test_albums_under_a_vague_header_are_refused_until_it_is_named(songs):
    titles = ["Hail to the King", "Master of Puppets", "Let It Bleed", "Born to Run"]
    text = "Track,Group\n" + "".join(f"{title},{title}\n" for title in titles)
    with pytest.raises(InputError, match="seems to hold albums"):
        songs("tracks.csv", text)
    assert len(songs("tracks.csv", text, columns={"artist": "Group"})) == len(titles)


def test_artists_under_a_vague_header_are_read(songs):
    assert songs("tracks.csv", "Track,Group\n" + "".join(f"{t},{a}\n" for a, t in SONGS)) == SONGS


def test_headings_name_the_artists_of_bare_titles(songs):
    text = "## Radiohead\n* Creep\n* Let down\n\n## Portishead\n* Roads\n\n## Vexmoor\n* Tilt\n"
    assert songs("covers.md", text) == [
        ("Radiohead", "Creep"),
        ("Radiohead", "Let down"),
        ("Portishead", "Roads"),
        ("Vexmoor", "Tilt"),
    ]


@pytest.mark.parametrize("gap", ["\n", " "])
def test_numbered_blocks_of_labelled_fields(songs, gap):
    text = "".join(
        f"{n}.{gap}Title: {title}\nArtist: {artist}\nWriter(s): Unknown\n\n"
        for n, (artist, title) in enumerate(SONGS, 1)
    )
    assert songs("karaoke.txt", text) == SONGS


def test_one_mix_among_videos_does_not_replace_them(songs):
    videos = [{"title": f"{a} - {t}", "description": "Out now\nListen"} for a, t in SONGS * 2]
    videos[3]["description"] = "".join(f"{a} - {t}\n" for a, t in SONGS)
    assert songs("liked.json", json.dumps({"items": videos})) == SONGS * 2


def test_a_guest_in_brackets_is_not_the_artist(songs):
    lines = [f"{a} - {t}" for a, t in SONGS] + ["Tilt (feat. Kate Bush)"]
    assert songs("videos.txt", "\n".join(lines)) == [*SONGS, ("", "Tilt (feat. Kate Bush)")]


def test_a_release_on_youtube_names_its_artist_in_the_description(songs):
    videos = [{"title": f"{a} - {t}", "description": "Out now"} for a, t in SONGS]
    credit = "Provided to YouTube by A Label\n\nSet Me Free · Vexmoor · Quillon\n\nTilt"
    videos.append({"title": "Set Me Free", "description": credit})
    assert songs("liked.json", json.dumps(videos)) == [*SONGS, ("Vexmoor", "Set Me Free")]


def test_a_heading_needs_no_space_after_its_mark(songs):
    text = "#Radiohead\nCreep\nLucky\n\n#John Lennon\n#9 Dream\n"
    expected = [("Radiohead", "Creep"), ("Radiohead", "Lucky"), ("John Lennon", "#9 Dream")]
    assert songs("covers.txt", text) == expected


def test_a_code_before_a_path_is_no_name(songs):
    text = "".join(f"A      D:\\music\\{a} - {t}.mp3\n" for a, t in SONGS)
    assert songs("hour.txt", text) == SONGS
