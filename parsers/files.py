"""Files, folders, archives and standard input as a stream of documents. Nothing is extracted."""

import bz2
import io
import json
import lzma
import os
import re
import sys
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from parsers import limits
from parsers.companions import doubled_files
from parsers.contract import Document
from parsers.errors import InputError
from parsers.vocabulary.words import BUILT_IN, MEDIA_ENDING

try:
    from isal.igzip import open as open_gzip  # Three times as fast as gzip.
    from isal.igzip_lib import IsalError as GzipError
except ImportError:  # It has no wheel for some platforms.
    from gzip import open as open_gzip
    from zlib import error as GzipError  # type: ignore[assignment]

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_COMPRESSIONS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": open_gzip,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PACKED = (*_COMPRESSIONS, *_ZIP)
# RuntimeError is how zipfile reports a password or an unknown compression method.
DAMAGE: tuple[Any, ...] = (
    *(InputError, OSError, EOFError, RuntimeError),
    *(zlib.error, GzipError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile),
)
_SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|(?i:thumbs\.db|desktop\.ini)$)")
# "LICENSE-MIT" and "readme_first.txt", but not "License to Ill.txt".
_DOCUMENTATION = re.compile(
    r"(readme([-_ ][^.]*)?|(copying|licen[cs]e|changelog)([-_][^._ ]*)?)(\.(txt|md|rst))?"
)
_MEDIA = re.compile(rf".*\.{MEDIA_ENDING}", re.S).fullmatch
_AUDIO = re.compile(rf".*\.{BUILT_IN.pattern('audio_endings')}", re.S).fullmatch
_ENDINGS = {
    "image": "jpg jpeg png gif bmp tif tiff webp svg ico heic",
    "not a track list": "pdf doc docx odt rtf ppt pptx css js py sh exe dll ttf woff woff2 "
    "db-wal db-shm db-journal sqlite-wal sqlite-shm sqlite3-wal sqlite3-shm "
    "nfo sfv md5 ffp accurip lrc url lnk ini torrent",
}
# What miner itself writes. A library's rows are read only when it is given by name.
LIBRARY_MARK, RUN_MARK = "miner-library.json", "model.zip"
_REASONS = {end: reason for reason, endings in _ENDINGS.items() for end in endings.split()}


def _reason_to_pass_over(path: str) -> str | None:
    name = path.rpartition("/")[2].lower()
    if _SYSTEM_FILE.search(path):
        return "hidden or system file"
    if _DOCUMENTATION.fullmatch(name):
        return "documentation"
    if _MEDIA(name):
        return "audio or video"
    return _REASONS.get(name.rpartition(".")[2]) if "." in name else None


def _run_files(model: Path) -> set[str]:
    """The files that `miner run` wrote into a folder, which its model lists."""
    with suppress(*DAMAGE, KeyError, ValueError, TypeError), zipfile.ZipFile(model) as archive:
        return {RUN_MARK, *json.loads(archive.read("facts.json"))["files"]}
    return set()  # Some other program's model.zip.


def _is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]


def _is_packed(head: bytes) -> bool:
    return head.startswith(_PACKED) or _is_tar(head)


@dataclass(frozen=True)
class AudioFiles:
    """The audio files under one of the inputs. They go by path, since only their tags are read."""

    source: str
    paths: list[Path]


def _is_audio(path: str) -> bool:
    return bool(_AUDIO(path)) and not _SYSTEM_FILE.search(path)


def _source(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="replace")


@dataclass
class _Walk:
    problems: list[str] | None
    passed_over: Counter[str]
    allowance: int = 0  # What the file being read may still unpack to.
    seen: set[str] = field(default_factory=set)

    def report(self, source: str, error: BaseException) -> None:
        cause = getattr(error, "strerror", None) or f"damaged or locked ({error}); copy it again"
        message = str(error) if isinstance(error, InputError) else f"{source}: {cause}"
        if self.problems is None:
            raise InputError(message) from error
        self.problems.append(message)

    def wants(self, path: str) -> bool:
        reason = _reason_to_pass_over(path)
        if reason:
            self.passed_over[reason] += 1
        return reason is None

    def folder(self, root: Path) -> Iterator[Path]:
        for folder, folders, names in os.walk(root, onerror=lambda e: self.report(e.filename, e)):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            if LIBRARY_MARK in names:
                self.passed_over["a library, which is read only when given by name"] += 1
                folders.clear()
                continue
            if RUN_MARK in names:  # The user's own files may lie beside the results.
                results = _run_files(Path(folder, RUN_MARK)).intersection(names)
                self.passed_over.update(["results of an earlier run"] * len(results))
                names = [name for name in names if name not in results]
            yield from self.wanted(
                root, [Path(folder, name) for name in sorted(names, key=_natural)]
            )

    def wanted(self, root: Path, paths: list[Path]) -> list[Path]:
        """Those of one folder's files that are to be read."""
        inner = {path: path.relative_to(root).as_posix() for path in paths if not path.is_fifo()}
        audio = [path for path in inner if _is_audio(inner[path])]
        kept = [path for path in inner if _is_audio(inner[path]) or self.wants(inner[path])]
        doubled = doubled_files(audio, kept)
        self.passed_over.update(doubled.values())
        return [path for path in kept if path not in doubled]

    def root(self, root: Path, audio: list[Path]) -> Iterator[Document]:
        """The documents of one input. Its audio files are added to `audio`."""
        for path in self.folder(root) if root.is_dir() else [root]:
            if (real := os.path.realpath(path)) in self.seen:
                self.passed_over["given twice"] += 1
                continue
            self.seen.add(real)
            if _is_audio(path.name):
                audio.append(path)
                continue
            for document in self.file(path):
                document.in_folder = path != root or document.source != _source(path)
                yield document

    def file(self, path: Path) -> Iterator[Document]:
        source = _source(path)
        try:
            with nullcontext(sys.stdin.buffer) if source == "-" else path.open("rb") as opened:
                stream: IO[bytes] = opened
                if not opened.seekable():
                    self.allowance = limits.MAX_FILE
                    stream = io.BytesIO(self.take(source, opened))
                self.allowance = limits.allowance(stream.seek(0, os.SEEK_END))
                stream.seek(0)
                yield from self.unpack(source, stream, 0)
        except DAMAGE as error:
            self.report(source, error)

    def spend(self, source: str, size: int, so_far: int = 0) -> None:
        self.allowance -= size
        if so_far + size > limits.MAX_FILE:
            raise InputError(
                f"{source}: larger than the limit of {limits.MAX_FILE // limits.MIB} MiB "
                "for one file; split it"
            )
        if self.allowance < 0:
            raise InputError(
                f"{source}: unpacks to more than the limit of {limits.MAX_EXPANSION} times "
                "its size; if it is sound, unpack it first"
            )

    def take(self, source: str, stream: IO[bytes]) -> bytes:
        data = io.BytesIO()
        while piece := stream.read(8 * limits.MIB):
            self.spend(source, len(piece), data.tell())
            data.write(piece)
        return data.getvalue()

    def unpack(self, source: str, stream: IO[bytes], layers: int) -> Iterator[Document]:
        head = stream.read(tarfile.BLOCKSIZE)
        stream.seek(0)
        if layers >= limits.MAX_LAYERS and _is_packed(head):
            raise InputError(
                f"{source}: packed more than the limit of {limits.MAX_LAYERS} times over; "
                "unpack it first"
            )
        if _is_tar(head):
            yield from self.tar(source, stream, layers + 1)
        elif head.startswith(_ZIP):
            packed = io.BytesIO(self.take(source, stream)) if layers else stream
            yield from self.zip(source, packed, layers + 1)
        elif opener := next((f for key, f in _COMPRESSIONS.items() if head.startswith(key)), None):
            with opener(stream) as inner:
                yield from self.unpack(source, inner, layers + 1)
        else:
            yield Document(source, self.take(source, stream))

    def member(self, source: str, data: bytes, layers: int) -> Iterator[Document]:
        if not _is_packed(data):
            yield Document(source, data)
            return
        try:
            yield from self.unpack(source, io.BytesIO(data), layers)
        except DAMAGE as error:
            if self.allowance < 0:
                raise
            self.report(source, error)

    def tar(self, source: str, stream: IO[bytes], layers: int) -> Iterator[Document]:
        with tarfile.open(fileobj=stream, mode="r|", errors="replace") as archive:
            while entry := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # or millions pile up
                name = entry.name.removeprefix("./")
                self.spend(f"{source}/{name}", entry.size + tarfile.BLOCKSIZE)
                # Links are other names for a member already read: freedb's alternative ids.
                if entry.isreg() and self.wants(name) and (inner := archive.extractfile(entry)):
                    yield from self.member(f"{source}/{name}", inner.read(), layers)
            # tarfile stops quietly at a cut or a damaged header; a whole archive ends in zeros.
            rest: Any = archive.fileobj
            if rest.tell() < archive.offset + tarfile.BLOCKSIZE or any(rest.read(limits.MIB)):
                raise EOFError("it ends too soon")

    def zip(self, source: str, stream: IO[bytes], layers: int) -> Iterator[Document]:
        with zipfile.ZipFile(stream) as archive:
            if {"[Content_Types].xml", "META-INF/manifest.xml"} & set(archive.namelist()):
                self.spend(source, sum(entry.file_size for entry in archive.infolist()))
                stream.seek(0)
                yield Document(source, stream.read())  # A workbook, which is a zip inside.
                return
            for entry in sorted(archive.infolist(), key=lambda entry: _natural(entry.filename)):
                if not entry.is_dir() and self.wants(entry.filename):
                    name = f"{source}/{entry.filename}"
                    self.spend(name, entry.file_size)
                    try:
                        with archive.open(entry.filename) as inner:
                            data = inner.read(entry.file_size)
                    except DAMAGE as error:
                        self.report(name, error)
                    else:
                        yield from self.member(name, data, layers)


def _natural(name: str) -> list[str]:
    """Sort key that puts 'day 2' before 'day 10'."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def contents(
    paths: Paths, problems: list[str] | None = None, passed_over: Counter[str] | None = None
) -> Iterator[Document | AudioFiles]:
    """Every file under `paths`, unpacked, one at a time; and each folder's audio files together.

    What cannot be opened is added to `problems`, or raises InputError if that is not given.
    Pictures and the like inside folders and archives are counted in `passed_over`.
    """
    roots = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for root in roots:
        if str(root) != "-" and not root.exists():
            raise InputError(f"{root}: no such file or folder; check the name")
    walk = _Walk(problems, Counter() if passed_over is None else passed_over)
    loose: list[Path] = []  # Audio files given by name are one collection, as a folder's are.
    for root in roots:
        audio = [] if root.is_dir() else loose
        yield from walk.root(root, audio)
        if audio and audio is not loose:
            yield AudioFiles(_source(root), audio)
    if loose:
        yield AudioFiles(_source(loose[0].parent if loose[1:] else loose[0]), loose)


def documents(
    paths: Paths, problems: list[str] | None = None, passed_over: Counter[str] | None = None
) -> Iterator[Document]:
    """The same as `contents`, with the audio files passed over."""
    for found in contents(paths, problems, passed_over):
        if isinstance(found, Document):
            yield found
        elif passed_over is not None:
            passed_over["audio or video"] += len(found.paths)
