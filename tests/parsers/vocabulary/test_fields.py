import pytest

from parsers.vocabulary.fields import recognise

NAMES = {
    "artist": ["Artist Name(s)", "artistName", "Interprète", "KÜNSTLER", "Wykonawca", "Исполнитель",
               "Nom de l'artiste", "track_artist", "recording.artists", "artist.#text"],
    "title": ["Track Name", "trackname", "songtitle", "Titre", "Canción", "Tytuł", "Name",
              "master_metadata_track_name", "attributes.title"],
    "text": ["Artist - Title", "Interpret / Titel", "StreamTitle"],
    "album": ["Album Title", "titreAlbum", "Álbum", "release_name", "track.album.name"],
    "album_artist": ["Album Artist", "Artiste de l'album", "track.album.artists"],
    "time": ["played_at", "Date/Time", "Uhrzeit", "Heure de diffusion", "Time (UTC)",
             "Date Played"],
    "date": ["Datum", "Fecha", "Data", "Play Date"],
    "programme": ["Show Name", "Émission", "program_title"],
    "station": ["Sender", "service_id", "Station Name"],
    "track_number": ["#", "Track #", "Track No.", "Nr."],
    "duration": ["Duration (ms)", "duration_ms", "Durée", "Länge"],
}  # fmt: skip


@pytest.mark.parametrize(("field", "name"), [(f, n) for f in NAMES for n in NAMES[f]])
def test_names(field, name):
    assert recognise([name]) == {field: name}


@pytest.mark.parametrize(
    "name",
    ["Release Date", "Date Added", "Last Played", "artist_url", "program_start", "Skip Count",
     "album.release_date", "track_id", "Sort Artist", "Disc Number", "", "note"],
)  # fmt: skip
def test_look_alikes(name):
    assert recognise([name]) == {}


def test_the_plainer_name_wins_in_any_order():
    names = ["host", "Name", "author", "program", "Song", "Performer"]
    expected = {"programme": "program", "title": "Song", "artist": "Performer"}
    assert recognise(names) == recognise(names[::-1]) == expected
