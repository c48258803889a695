import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.errors import InputError
from tests.parsers.formats.helpers import read

HEADER = "# xmcd\n# Track frame offsets:\n#\t150\n#\t15150\n#\n"
HEADER += "# Disc length: 302 seconds\nDISCID=0a012c02\n"
NAMES = st.text("abé /-=\\#", min_size=1, max_size=30).map(str.strip).filter(bool)


def test_xmcd_disc():
    content = HEADER + "DTITLE=AC/DC / Live / Loud\nDGENRE=Rock\nTTITLE0=T.N.T.\nTTITLE1=A\\tB\n"
    fields = ("album_artist", "album", "track_number", "text", "duration", "line", "kind")
    assert read("rock/0a012c02", content, *fields) == [
        ("AC/DC", "Live / Loud", "1", "T.N.T.", "200", 10, "set"),
        ("AC/DC", "Live / Loud", "2", "A B", "100", 11, "set"),
    ]


def test_xmcd_title_without_a_separator_is_also_the_artist():
    assert read("d", "DISCID=1\nDTITLE=Air\nTTITLE0=One", "album_artist", "album") == [
        ("Air", "Air")
    ]


@given(
    st.lists(NAMES, min_size=1, max_size=12),
    st.integers(1, 9),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "latin-1", "utf-16"]),
)
def test_xmcd_values_survive_wrapping_anywhere(titles, width, ending, encoding):
    lines = ["# xmcd", "DISCID=1", "DTITLE=Various / Tape"]
    for number, title in enumerate(titles):
        escaped = title.replace("\\", "\\\\")
        lines += [f"TTITLE{number}={escaped[i : i + width]}" for i in range(0, len(escaped), width)]
    assert read("misc/1", ending.join(lines).encode(encoding), "text") == titles


def test_xmcd_without_tracks():
    with pytest.raises(InputError, match="TTITLE"):
        read("rock/1", HEADER, "text")


def test_cue_compilation():
    content = """REM GENRE "Dub"
PERFORMER "Various"
TITLE Tape
FILE "a.wav" WAVE
  TRACK 01 AUDIO
    TITLE "The "Big" Ship"
    PERFORMER "Brian Eno"
    INDEX 01 00:00:00
  TRACK 02 AUDIO
    TITLE "Can - Spoon"
    INDEX 00 03:00:00
    INDEX 01 03:02:00
  TRACK 03 MODE1/2352
"""
    assert read("a.cue", content, "artist", "title", "text", "duration", "note") == [
        ("Brian Eno", 'The "Big" Ship', "", "182", ""),
        ("", "", "Can - Spoon", "", ""),
        ("", "", "", "", "data track"),
    ]
    assert read("a.cue", content, "album_artist", "album", "genre")[0] == ("Various", "Tape", "Dub")


def test_musicbrainz_release():
    def credit(*names):
        return "<artist-credit>{}</artist-credit>".format(
            "".join(
                f'<name-credit joinphrase="{join}"><artist id="id-{name}"><name>{name}</name>'
                "</artist></name-credit>"
                for name, join in names
            )
        )

    content = f"""<metadata xmlns="http://musicbrainz.org/ns/mmd-2.0#"><release id="r">
    <title>Tape</title>{credit(("Can", ""))}<medium-list><medium><track-list>
    <track><position>1</position><recording id="x"><title>Spoon</title></recording></track>
    <track><position>2</position><title>Pressure</title><length>248400</length><recording id="y">
    <title>Other</title>{credit(("Queen", " &amp; "), ("Bowie", ""))}</recording></track>
    </track-list></medium></medium-list></release></metadata>"""
    assert read("a.xml", content, "artist", "title", "mbid", "artist_mbid", "duration") == [
        ("Can", "Spoon", "x", "id-Can", ""),
        ("Queen & Bowie", "Pressure", "y", "", "248"),
    ]


def test_itunes_library():
    def track(number, name, more=""):
        return (
            f"<key>{number}</key><dict><key>Name</key><string>{name}</string><key>Artist</key>"
            f"<string>Can</string><key>Play Date UTC</key>"
            f"<date>2020-01-01T10:00:00Z</date>{more}</dict>"
        )

    content = (
        '<?xml version="1.0"?><!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "plist.dtd">'
        "<plist><dict><key>Tracks</key><dict>"
        + track(1, "R&#38;B", "<key>Location</key><string>file:///M/Can/Tago%20Mago/1.mp3</string>")
        + track(2, "Episode", "<key>Podcast</key><true/>")
        + track(3, "Clip", "<key>Kind</key><string>MPEG-4 video file</string>")
        + "</dict><key>Playlists</key><array/></dict></plist>"
    )
    assert read("Library.xml", content, "title", "note", "folder", "kind", "time") == [
        ("R&B", "", "file:///M/Can/Tago Mago", "catalogue", ""),
        ("Episode", "podcast", "", "catalogue", ""),
        ("Clip", "video", "", "catalogue", ""),
    ]
