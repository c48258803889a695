"""audio/ holds a third of a second of a sine tone in each format, without tags."""

import os
import random
import shutil
import signal
import sys
from pathlib import Path

import mutagen
import pytest
from mutagen import id3
from mutagen.ogg import OggPage

import miner
from miner.tagging.edits import Edit
from miner.tagging.log import undo_edits, write_edits
from parsers.shared.audio_tags import AudioTags

AUDIO = Path(__file__).with_name("audio")
ENDINGS = ("mp3", "flac", "m4a", "ogg", "opus")
TITLES = ("Isobel", "Hyperballad", "Army of Me", "Enjoy", "Headphones")


def track(path, **tags):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(AUDIO / f"tone{path.suffix}", path)
    file = mutagen.File(path, easy=True)
    if file.tags is None:
        file.add_tags()
    file.update(tags)
    file.save()
    return path


def tags_of(folder):
    """By mutagen's own interface, which the product does not use."""
    files = (path for path in sorted(folder.rglob("[!.]*")) if path.suffix[1:] in ENDINGS)
    return {path.name: dict(mutagen.File(path, easy=True)) for path in files}


def sound(path):
    """The bytes of the audio itself."""
    data = path.read_bytes()
    if path.suffix in (".ogg", ".opus"):
        with path.open("rb") as stream:
            pages = [OggPage(stream) for _ in range(data.count(b"OggS"))]
        return b"".join(OggPage.to_packets(pages)[2:])
    if path.suffix == ".m4a":
        start = data.index(b"mdat")
        return data[start : start - 4 + int.from_bytes(data[start - 4 : start])]
    if path.suffix == ".mp3":
        return data[id3.ID3(path).size :]
    return data[data.index(b"\xff\xf8", 42) :]


@pytest.fixture
def music(tmp_path):
    for number, (ending, title) in enumerate(zip(ENDINGS, TITLES, strict=True), 1):
        tags = {"title": title, "album": "Post", "date": "1995", "tracknumber": str(number)}
        track(tmp_path / "Post" / f"{number}.{ending}", artist="Bjork", **tags)
    track(tmp_path / "Debut" / "6.flac", artist="Björk", title="Crying", genre="Mine")
    return tmp_path


def test_a_folder_is_read_by_its_tags_or_else_its_paths(music):
    track(music / "Moby" / "Play" / "03 Porcelain.ogg")
    (music / "broken.mp3").write_bytes(b"not audio")

    entries = miner.read(music)

    post = entries[entries.album == "Post"]
    assert (tuple(post.title), set(post.kind), post["list"].nunique()) == (TITLES, {"set"}, 1)
    assert post.duration.between(0.2, 0.6).all()
    assert entries.artist[entries.title == "Porcelain"].tolist() == ["Moby"]
    assert entries.note[entries.note != ""].tolist() == ["damaged audio file"]


def test_nothing_is_written_unasked(cli, music):
    before = {path: path.read_bytes() for path in music.rglob("*") if path.is_file()}

    done = cli("tag", music)

    assert done.returncode == 0, done.stderr
    assert done.stdout.count('"artist","Bjork","Björk"') == len(ENDINGS)
    assert {path: path.read_bytes() for path in music.rglob("*") if path.is_file()} == before


def test_writing_changes_only_its_tags_and_is_undone(music):
    before, sounds = tags_of(music), [sound(path) for path in sorted(music.glob("*/*"))]

    written = miner.tag(music, write=True)

    assert set(written.outcome) == {"done"}
    [genre] = set(written.new[written.field == "genre"])
    expected = {
        name: {"genre": [genre]} | tags | {"artist": ["Björk"]} for name, tags in before.items()
    }
    assert tags_of(music) == expected
    assert miner.tag(music).empty
    miner.tag(music, undo=True)
    assert tags_of(music) == before
    assert [sound(path) for path in sorted(music.glob("[!.]*/*"))] == sounds
    with pytest.raises(miner.InputError, match="nothing to undo"):
        miner.tag(music, undo=True)


def test_only_the_kinds_asked_for_are_changed(music):
    assert set(miner.tag(music, only="safe").field) == {"artist"}
    assert set(miner.tag(music, only="genre").field) == {"genre"}
    with pytest.raises(miner.InputError, match="only= takes safe"):
        miner.tag(music, only="typos")


def test_a_tag_changed_since_is_not_undone(music):
    miner.tag(music, write=True)
    file = mutagen.File(music / "Post" / "2.flac")
    file["genre"] = "My own"
    file.save()

    undone = miner.tag(music, undo=True)

    assert undone.query("outcome != 'done'")[["file", "field"]].values.tolist() == [
        ["Post/2.flac", "genre"]
    ]
    assert tags_of(music)["2.flac"]["genre"] == ["My own"]


def test_a_tag_of_several_names_is_left_alone(music):
    track(music / "7.flac", artist=["Bjork", "Tricky"], title="Yoga", genre="Mine")
    assert "7.flac" not in set(miner.tag(music).file)


def test_an_mp3_keeps_its_version_of_id3_and_its_old_tag(tmp_path):
    path = Path(shutil.copy(AUDIO / "tone.mp3", tmp_path))
    tags = id3.ID3()
    for frame in (id3.TPE1(text="Kino"), id3.TYER(text="1988"), id3.APIC(data=b"cover")):
        tags.add(frame)
    tags.save(path, v2_version=3)
    old_tag = b"TAG" + b"Title only here".ljust(125, b"\0")
    path.write_bytes(path.read_bytes() + old_tag)

    assert write_edits(tmp_path, [Edit(path.name, "artist", ["Kino"], ["Кино"])]) == ["done"]

    after = id3.ID3(path, translate=False, load_v1=False)
    assert (after.version, sorted(after)) == ((2, 3, 0), ["APIC:", "TPE1", "TYER"])
    assert (after["TPE1"].text, after["APIC:"].data) == (["Кино"], b"cover")
    assert sound(path) == (AUDIO / "tone.mp3").read_bytes() + old_tag


def test_a_log_reaches_no_file_outside_its_folder(music):
    write_edits(music / "Post", [Edit("1.mp3", "title", ["Isobel"], ["X"])])
    [log] = (music / "Post").glob(".*/*.jsonl")
    log.write_text(log.read_text().replace("1.mp3", "../Debut/6.flac"))
    with pytest.raises(miner.InputError, match="is damaged"):
        undo_edits(music / "Post")


def killed_at(step, work):
    """Do the work in a child process, which is killed at its nth call of a built-in function."""
    if not (child := os.fork()):
        steps = iter(range(step, -1, -1))

        def count(_, event, __):
            if event == "c_call" and not next(steps):
                os.kill(os.getpid(), signal.SIGKILL)

        sys.setprofile(count)
        try:
            work()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_kills_at_random_moments_leave_files_whole_and_undoable(music):
    files = sorted(music.glob("Post/*"))
    edits = [Edit(f"Post/{path.name}", "artist", ["Bjork"], ["Björk " * 500]) for path in files]
    edits += [Edit(f"Post/{path.name}", "genre", [], ["Pop"]) for path in files]
    before, sounds = tags_of(music), list(map(sound, files))
    chance, written = random.Random(0), set()

    for _ in range(25):
        killed_at(chance.randrange(9000), lambda: write_edits(music, edits))
        assert list(map(sound, files)) == sounds
        written.add(sum(AudioTags(path)["genre"] == ["Pop"] for path in files))
        killed_at(chance.randrange(9000), lambda: undo_edits(music))
        if list(music.glob(".*/*.jsonl")):
            undo_edits(music)
        assert (tags_of(music), list(map(sound, files))) == (before, sounds)

    assert len(written & {1, 2, 3, 4}) > 1, "no kill fell among the files"
    assert not list(music.rglob(".miner-draft*"))


def test_writing_again_finds_nothing_to_change(cli, music):
    miner.tag(music, write=True)

    done = cli("tag", music, "--write")

    assert done.returncode == 0, done.stderr
    assert done.stderr.startswith("Audio files read: 6.\nTags to change: 0;")


def test_the_summary_of_cleaning_counts_each_audio_file(cli, music, tmp_path_factory):
    log = tmp_path_factory.mktemp("logs") / "log.csv"
    log.write_text("artist,title\nCan,Vitamin C\nCan,Spoon\n")
    held = len(tags_of(music))
    assert f"Read {held + 2} rows from {held + 1} files" in cli("clean", music, log).stderr
