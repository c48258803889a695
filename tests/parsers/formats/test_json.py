import json

import pytest

ONE, TWO = "2024-03-31 14:05:00", "2024-03-31 14:09:00"
EPOCHS = (1711893900, 1711894140)
SONGS = [("Air", "Run"), ("Blur", "1979")]
ID = "0a1b2c3d-0000-4000-8000-00000000000"


def each(play):
    return [play(artist, title, at) for (artist, title), at in zip(SONGS, EPOCHS, strict=True)]


@pytest.fixture
def read(cells):
    return lambda value, names="artist title", **given: cells(
        json.dumps(value), names, "-", **given
    )


SHAPES = {
    "list": each(lambda a, t, at: {"Interpret": a, "Titel": t, "Zeit": at}),
    "deep": {"a": {"b": [{"c": each(lambda a, t, at: {"artist": a, "song": t, "start": at})}]}},
    "wrapped": {"data": each(lambda a, t, at: {"ts": at, "attributes": {"artist": a, "name": t}})},
    "by id": {"steps": {f"s{n}": play for n, play in enumerate(
        each(lambda a, t, at: {"authors": [a], "title": t, "start": at}))}},
    "last.fm": [{"recenttracks": {"@attr": {"page": "1"}, "track": each(lambda a, t, at: {
        "artist": {"mbid": "", "#text": a}, "name": t, "image": [{"size": "s", "#text": "u"}],
        "date": {"uts": str(at), "#text": "31 Mar 2024, 09:00"}})}}],
    "listenbrainz": {"payload": {"listens": each(lambda a, t, at: {
        "listened_at": at + 0.0,
        "track_metadata": {"artist_name": a, "track_name": t, "mbid_mapping": None}})}},
    "spotify": each(lambda a, t, at: {
        "ts": at, "ms_played": 5, "master_metadata_track_name": t, "episode_name": None,
        "master_metadata_album_artist_name": a, "master_metadata_album_album_name": "X"}),
    "spotify, short": each(lambda a, t, at: {"endTime": at, "artistName": a, "trackName": t}),
    "graphql": {"data": {"grid": [{}, *each(lambda a, t, at: {
        "start": at, "end": at + 99, "track": {"title": t, "mainArtists": [a]}})]}},
    "releases beside": {"items": each(lambda a, t, at: {
        "played_time": at, "release": {"title": "X", "artists": [{"name": "Y"}]},
        "recording": {"title": t, "artists": [{"name": a}],
                      "releases": [{"title": "X", "artists": [{"name": "Y"}]}]}})},
    "suggestions beside": {
        "similar": [{"artist": "X", "title": "Y"}],
        "history": each(lambda a, t, at: {"played_at": at, "song": {"artist": a, "title": t}})},
    "days": {"2024-03-30": [], "2024-03-31": [
        {"time": "14:05", "artist": "Air", "title": "Run"},
        {"time": "14:09", "artist": "Blur", "title": 1979}]},
    "rows": [["time", "artist", "title"], *each(lambda a, t, at: [at, a, t])],
    "split": {"columns": ["time", "artist", "title"], "data": each(lambda a, t, at: [at, a, t])},
    "columns": {"time": EPOCHS, "artist": ["Air", "Blur"], "title": {"0": "Run", "1": 1979}},
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_plays_are_found_in_any_shape(read, shape):
    assert read(SHAPES[shape], "artist title played_at") == [(*SONGS[0], ONE), (*SONGS[1], TWO)]


def test_json_lines_keep_their_lines(cells):
    text = "\r\n\r\n".join(map(json.dumps, SHAPES["list"])).encode("utf-16")
    assert cells(text, "line artist", "log.jsonl") == [(1, "Air"), (3, "Blur")]


def test_a_callback_around_the_reply(cells):
    assert cells(f"cb({json.dumps(SHAPES['list'])});", name="reply") == SONGS


def test_long_lists_are_read_whole(read):
    shows = [
        {"title": "Show", "tracks": [{"artist": f"A{n}", "title": "T"}] * 2} for n in range(99)
    ]
    found = read({"playlists": shows}, "artist list_name")
    assert found == [(f"A{n}", f"Show #{n + 1}") for n in range(99) for _ in range(2)]


def test_jspf_is_a_sequence_whose_creator_is_no_artist(read):
    track = {"creator": "Air", "title": "Run", "album": "Talkie Walkie", "duration": 252000}
    track["identifier"] = [f"https://musicbrainz.org/recording/{ID}1"]
    about = {"title": "Mix", "creator": "me", "date": "2024-01-01T10:00:00Z"}
    found = read({"playlist": about | {"track": [track]}}, "artist kind duration mbid played_at")
    assert found == [("Air", "sequence", 252, f"{ID}1", "NaT")]
    assert read({"playlist": about | {"track": []}}) == []


def test_releases_are_sets_with_credits_as_written(read):
    def credit(*parts):
        return [
            {"name": n, "joinphrase": j, "artist": {"id": f"{ID}2", "name": "?"}} for n, j in parts
        ]

    def release(number):
        duet = {"title": "Run", "artist-credit": credit(("Air", " with "), ("Beck", ""))}
        solo = {
            "artist-credit": credit(("Blur", "")),
            "recording": {"id": f"{ID}3", "title": "Sing"},
        }
        media = [{"title": "", "tracks": [duet]}, {"title": "", "tracks": [solo]}]
        about = {"id": f"r{number}", "title": "Hits", "date": "1999-05-17", "media": media}
        return about | {"artist-credit": credit(("Various Artists", ""))}

    reply = {"releases": [release(1), release(2)]}
    assert read(reply, "artist title list_name mbid artist_mbid")[1:3] == [
        ("Blur", "Sing", "r1", f"{ID}3", f"{ID}2"),
        ("Air with Beck", "Run", "r2", "", ""),
    ]
    for value in reply, release(1):
        found = set(read(value, "album album_artist kind played_at"))
        assert found == {("Hits", "Various Artists", "set", "NaT")}


def test_an_albums_artist_goes_to_its_tracks(read):
    album = {"artist": "Air", "title": "Moon Safari", "tracks": [{"title": "Talisman"}]}
    assert read([album], "artist title album") == [("Air", "Talisman", "Moon Safari")]


def test_stations_around_their_plays(read):
    reply = {"stations": [{"name": name, "plays": SHAPES["list"][:1]} for name in ("one", "two")]}
    assert read(reply, "station") == [("one",), ("two",)]


def test_breaks_and_the_song_now_playing_get_notes(read):
    pause = {"play_type": "airbreak", "airdate": ONE}
    play = {"play_type": "trackplay", "airdate": TWO, "artist": "Air", "song": "Run"}
    assert read({"results": [pause, play]}, "note") == [("break",), ("",)]
    assert read({"results": [pause]}, "note") == [("break",)]
    track = {"artist": {"#text": "Air"}, "name": "Run", "@attr": {"nowplaying": "true"}}
    assert read({"recenttracks": {"track": track}}, "note") == [("still playing",)]


def test_a_streaming_servers_status_has_no_time(read):
    mount = {"listenurl": "http://radio.example/a", "title": 1979, "stream_start": ONE}
    status = {"icestats": {"server_start": ONE, "source": mount}}
    assert read(status, "text station played_at") == [("1979", mount["listenurl"], "NaT")]


def test_text_stands_in_for_empty_fields(read):
    songs = [{"artist": a, "title": t, "text": "Air - Run"} for a, t in (SONGS[0], ("", None))]
    assert read(songs, "artist text") == [("Air", ""), ("", "Air - Run")]


def test_artists_alone_and_bare_lines(read):
    assert read([{"artist": "Air"}, {"artist": "Blur"}], "artist") == [("Air",), ("Blur",)]
    assert read(["Air - Run", "Blur - Sing"], "text") == [("Air - Run",), ("Blur - Sing",)]


def test_half_an_emoji_spoils_no_file(read):
    assert read([{"artist": "Air", "title": "Run \ud83d"}]) == [("Air", "Run ?")]


def test_keys_named_by_the_user(read):
    reply = {"x": [{"p": {"who": "Air"}, "what": "Run"}]}
    assert read(reply, artist="p.who", title="what") == [("Air", "Run")]


@pytest.mark.parametrize("text", ["[]", '{"total": 0, "songs": []}', '{"data": {"grid": [{}]}}'])
def test_a_day_without_plays_is_no_problem(parse, text):
    parsed = parse(text, "day.json")
    assert (len(parsed.rows), parsed.problems, parsed.passed_over) == (0, [], {"no tracks": 1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"error": 6, "message": "No user"}', "found the keys 'error', 'message'"),
        ('{"menu": [{"title": "Home", "url": "/"}]}', "found the keys 'title', 'url'"),
        ('{"artist": "Air", "title": "Run"}\n{"artist": "Bl', "line 2, column 12: not valid JSON"),
        ("[" * 100_000, "nested deeper than the limit"),
        ('{"a":' * 300 + "1" + "}" * 300, "nested deeper than the limit"),
    ],
    ids=range(5),
)
def test_json_without_plays_says_why(parse, text, message):
    assert message in parse(text, "x.json").problems[0]


TITLES = [{"title": "Mysterons"}, {"title": "Strangers", "artist": None}]
ABOUT = {"title": "Dummy", "artist": "Portishead"}


@pytest.mark.parametrize(
    "album",
    [
        {"title": "Dummy", "artists": [{"name": "Portishead", "join": ""}], "tracklist": TITLES},
        {"current": ABOUT, "packages": [ABOUT | {"title": "Dummy CD"}], "trackinfo": TITLES},
        ABOUT | {"tracklist": [TITLES[0], TITLES[1] | {"artist": "Portishead"}]},
    ],
)
def test_an_album_is_no_song_and_passes_down(read, album):
    assert read(album, "artist title album kind") == [
        ("Portishead", track["title"], "Dummy", "set") for track in TITLES
    ]


def test_titles_as_plain_strings_are_an_albums(read):
    album = ABOUT | {"tracks": ["Mysterons", "Sour Times", "Strangers"]}
    assert read([album], "album_artist text kind")[1] == ("Portishead", "Sour Times", "set")


def test_headings_and_parts_in_a_track_list(read):
    suite = {"title": "Suite", "sub_tracks": [{"title": "Part 1"}, {"title": "Part 2"}]}
    tracks = [{"type_": "heading", "title": "Side A"}, *TITLES, suite]
    assert read(ABOUT | {"tracklist": tracks}, "title note") == [
        *(("Side A", "not a track"), ("Mysterons", ""), ("Strangers", ""), ("Suite", "")),
    ]


def test_a_labels_compilation_has_its_artists_in_the_titles(read):
    lines = ["Air - Run", "Blur - Sing", "Can - Spoon", "Low - Words"]
    album = {"artist": "A Label", "title": "Sampler", "tracks": [{"title": t} for t in lines]}
    assert read(album, "artist text") == [("", line) for line in lines]
    album["tracks"] = [{"title": f"Song {n} - Remastered"} for n in range(4)]
    assert set(read(album, "artist")) == {("A Label",)}


def test_banned_tracks_and_saved_albums_are_not_liked_tracks(read):
    liked, other = each(lambda a, t, _: {"artist": a, "track": t}), [{"artist": "X", "title": "Y"}]
    assert read({"tracks": liked, "bannedTracks": other, "albums": {"data": other}}) == SONGS


@pytest.mark.parametrize(
    "written",
    [
        "# Air - Run\n# Can - Spoon\n# Low - Words",
        "== Tracklist ==\n<list>\nAir - Run\nCan - Spoon\nLow - Words\n</list>\n[[Category:X]]",
        ["Air - Run", "Can - Spoon", "Low - Words"],
        "<ol><li>Air - Run</li><li>Can - Spoon</li><li>Low - Words</li></ol>",
    ],
)
def test_each_shows_written_track_list_is_a_list(read, written):
    shows = [
        {"date": f"2010-09-2{n}", "artists": [f"DJ {n}"], "tracklist": written} for n in (1, 2)
    ]
    found = read(shows, "text programme played_at list_name")
    assert [row[:3] for row in found[2:4]] == [
        ("Low - Words", "DJ 1", "2010-09-21 00:00:00"),
        ("Air - Run", "DJ 2", "2010-09-22 00:00:00"),
    ]
    assert (len(found), len({row[3] for row in found})) == (6, 2)


def test_html_inside_a_reply(read):
    rows = [f'<li><b class="song">{t}</b><i class="artist">{a}</i></li>' for a, t in SONGS]
    assert read([{"command": "insert", "data": "".join(rows)}]) == SONGS
    assert read({"items": [{"html": row} for row in rows]}) == SONGS
    assert (
        read([{"artist": "<a href='/1'>Sam &amp; Dave</a>", "title": "Run"}])[0][0] == "Sam & Dave"
    )


def test_icecast_may_write_a_bare_dash(cells):
    mounts = '[{"listenurl":"a","title":-},{"listenurl":"b","title":"Air - Run"}]'
    assert cells(f'{{"icestats":{{"source":{mounts}}}}}', "text", "-") == [("-",), ("Air - Run",)]


def test_a_concerts_songs_are_one_sequence(read):
    sets = [{"song": [{"name": "Spoon"}, {"name": "Soup"}]}, {"song": [{"name": "Pinch"}]}]
    concert = {"date": "1972-08-23", "artist": {"name": "Can"}, "sets": {"set": sets}}
    assert read({"setlist": [concert]}, "artist title kind list_name") == [
        ("Can", title, "sequence", "1972-08-23") for title in ("Spoon", "Soup", "Pinch")
    ]


def test_a_track_list_in_a_description(read):
    lines = ["Air - Run", "Blur - Sing", "Can - Spoon", "Low - Words"]
    episode = {"title": "Episode 1", "description": "\n".join(["Tracklist:", *lines])}
    assert read([episode], "text list_name") == [(line, "Episode 1") for line in lines]


@pytest.mark.parametrize(
    "text",
    [
        """{'artist': 'Can', 'title': "Don't Go", 'x': None}\n{'artist': 'Air', 'title': 'Run'}""",
        """[started]\n{"artist":"Can","title":"Don't Go"}\n{"artist":"Air","title":"Run"}\n""",
    ],
)
def test_records_that_a_script_printed(cells, text):
    assert cells(text, name="out.txt") == [("Can", "Don't Go"), ("Air", "Run")]
