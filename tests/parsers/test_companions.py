"""Lists that lie beside their audio files. The files are untagged, so their paths name them."""

import shutil
from pathlib import Path

import pytest

from parsers.collect import parse_paths
from parsers.companions import LISTS_AUDIO, WHOLE_DISC

TONE = Path(__file__).parents[1] / "tagging" / "audio" / "tone.flac"
TITLES = ["Paperhouse", "Mushroom", "Oh Yeah"]
STEMS = [f"0{number} {title}" for number, title in enumerate(TITLES, 1)]
TRACKS = [f'  TRACK 0{n} AUDIO\n    TITLE "{title}"\n' for n, title in enumerate(TITLES, 1)]
LISTS = {
    "a.m3u": "".join(f"#EXTINF:1,Can - {stem}\r\n{stem}.flac\r\n" for stem in STEMS),
    "a.pls": "[playlist]\n" + "".join(f"File{n}={stem}.flac\n" for n, stem in enumerate(STEMS, 1)),
    "a.cue": "".join(f'FILE "{s}.wav" WAVE\n{t}' for s, t in zip(STEMS, TRACKS, strict=True)),
    "a.log": "Exact Audio Copy V1.6\n\nCan / Tago Mago\n"
    + "".join(f"\nTrack  {n}\n  Filename C:\\rip\\{s}.wav\n" for n, s in enumerate(STEMS, 1)),
}


def album(root, stems, name, text):
    folder = root / "Can" / "Tago Mago"
    folder.mkdir(parents=True)
    for stem in stems:
        shutil.copy(TONE, folder / f"{stem}.flac")
    (folder / name).write_text(text)
    return parse_paths(root)


@pytest.mark.parametrize("name", LISTS)
def test_an_albums_own_list_is_passed_over(tmp_path, name):
    parsed = album(tmp_path, STEMS, name, LISTS[name])
    assert list(parsed.rows.title) == TITLES
    assert parsed.passed_over == {LISTS_AUDIO: 1}
    assert len(parse_paths(tmp_path / "Can" / "Tago Mago" / name).rows) == len(TITLES)


def test_a_disc_in_one_file_is_read_from_its_cue_sheet(tmp_path):
    parsed = album(tmp_path, ["Tago"], "a.cue", 'FILE "Tago.wav" WAVE\n' + "".join(TRACKS))
    assert list(parsed.rows.text) == TITLES
    assert parsed.passed_over == {WHOLE_DISC: 1}


@pytest.mark.parametrize("listed", [STEMS[:2], STEMS * 2, [*STEMS[:2], "Air - Talisman"]])
def test_a_playlist_that_chooses_is_read(tmp_path, listed):
    parsed = album(tmp_path, STEMS, "a.m3u", "".join(f"{stem}.flac\n" for stem in listed))
    assert len(parsed.rows) == len(STEMS) + len(listed)
