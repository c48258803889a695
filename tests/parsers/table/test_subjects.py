"""Tables that name no tracks, or name them only by their files."""

import pytest

import miner
from parsers.errors import InputError


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        (tmp_path / "a.csv").write_text(text, "utf-8")
        entries = miner.read(tmp_path / "a.csv", **options)
        return list(zip(entries.artist, entries.title, strict=True))

    return run


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("Smith,John,42\nGarcia,Luis,51\nRossi,Paola,29\nNovak,Petr,45\n", "single words"),
        ("Desk Lamp,Home Goods,$12.50\nTin Mug,Kitchen Ware,$3\n", "prices"),
        ("Ann Roe,Sales Team,ann@example.org\nJo Poe,Head Office,jo@example.org\n", "addresses"),
        ("Ann Roe,Sales Team\nJo Poe,Sales Team\nAl Doe,Head Office\nEd Loe,Head Office\n", "cat"),
        (
            "".join(
                f"Day {n},Part {n},{'and so it was ' * 3},{'as it is said ' * 3}\n" for n in "ABCD"
            ),
            "running text",
        ),
        ("a,b,c\nd,e,f,g,h\ni,j,k,l\nm,n,o,p,q,r\n".upper(), "uneven"),
    ],
)
def test_another_subject_is_refused(read, text, sign):
    with pytest.raises(InputError, match=sign):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Portishead,Roads\nRadiohead,Creep\nNina Simone,Sinnerman\nFela Kuti,Zombie\n",
        "Zata Dedu,Puri Sacu\nRibi Nibo,Kovi\nPuti Ciri,Save Zose\nKobu Limi,Gena\n",
        "Zata,Puri,14:02\nRibi,Kovi,14:06\nPuti,Save,14:11\nKobu,Gena,14:14\n",
    ],
    ids=["known", "unknown", "timed"],
)
def test_tracks_without_a_header_are_read(read, text):
    assert read(text) == [tuple(line.split(",")[:2]) for line in text.splitlines()]


@pytest.mark.parametrize("header", ["", "Filename,Size\n", "Path,Bytes\n"])
def test_paths_name_the_tracks(read, header):
    text = "/music/Can/Tago Mago/04 Halleluhwah.flac,9\n/music/Air/Moon Safari/02 Sexy Boy.mp3,7\n"
    assert read(header + text) == [("Can", "Halleluhwah"), ("Air", "Sexy Boy")]


def test_a_log_of_files_keeps_its_times(cells):
    text = "Time,File\n2024-03-01 10:00,D:\\Can - Spoon.mp3\n2024-03-01 10:04,D:\\Air - Run.mp3\n"
    assert cells(text, "text played_at") == [
        ("Can - Spoon", "2024-03-01 10:00:00"),
        ("Air - Run", "2024-03-01 10:04:00"),
    ]


def test_lines_beside_the_file_of_a_mix_name_its_tracks(cells):
    text = "File,What\nmix one.mp3,Can - Spoon\nmix one.mp3,Air - Run\n"
    assert cells(text, "text") == [("Can - Spoon",), ("Air - Run",)]


@pytest.mark.parametrize(
    ("third", "album"), [("[soul|funk]", ""), ("Can", ""), ("Ege Bamyasi", "Ege Bamyasi")]
)
def test_a_third_name_without_a_header(cells, third, album):
    assert cells(f"Can,Vitamin C,{third}\n", "album") == [(album,)]
