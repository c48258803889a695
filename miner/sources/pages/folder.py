"""Page counts from a folder or archive of saved pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from mimetypes import MimeTypes
from pathlib import PurePosixPath

import numpy as np
from lxml import etree
from scipy import sparse

from miner.core.progress import bar
from miner.sources.pages.phrases import Phrases, incidence, searched_words, split_words
from miner.sources.pages.search import Name, Search
from parsers.contract import Document
from parsers.errors import InputError
from parsers.files import Paths, documents
from parsers.formats.html.elements import HIDING_STYLE, page_text

CHARACTERS_AT_ONCE = 4_000_000
# Python's own table, so that the same files count on every machine.
_TYPES = MimeTypes().types_map[True] | {".md": "text/plain", ".xhtml": "text/html"}
_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)\b", re.IGNORECASE)
_UNSEEN = etree.XPath("//script | //style | //noscript | //template | //svg//title | //*[@hidden]")
# These may start or end inside a word; every other element parts words.
_WITHIN_WORDS = ("abbr", "b", "big", "em", "font", "i", "mark", "span", "strong", "u", "wbr")


@dataclass(frozen=True)
class SavedPage:
    title: str
    text: str


def _visible(markup: str) -> SavedPage:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(markup.encode(), parser)
    if root is None:
        return SavedPage("", "")
    hidden = [e for e in root.iterfind(".//*[@style]") if HIDING_STYLE.search(e.get("style"))]
    for element in [*_UNSEEN(root), *hidden]:
        element.clear(keep_tail=True)
    etree.strip_tags(root, *_WITHIN_WORDS)
    return SavedPage(root.findtext(".//title", ""), " ".join(root.itertext()))


def read_page(document: Document) -> SavedPage | None:
    """The title and visible text, or None for a picture, a script or the like."""
    kind = _TYPES.get(document.suffix)
    if kind not in (None, "text/html", "text/plain") or "\0" in document.text:
        return None
    if kind == "text/html" or _HTML_START.match(document.text):
        return _visible(page_text(document))
    name = PurePosixPath(document.source).name
    ending = name.lower().rfind(document.suffix) if kind else len(name)
    return SavedPage(name[:ending], document.text) if document.text else None


def read_pages(paths: Paths, passed_over: Counter[str]) -> Iterator[SavedPage]:
    page_count = 0
    for document in bar(documents(paths, passed_over=passed_over), "Reading", unit=" pages"):
        if page := read_page(document):
            page_count += 1
            yield page
        else:
            passed_over["neither HTML nor text"] += 1
    if not page_count:
        raise InputError(f"{paths}: holds no HTML or text pages; give a folder or archive of them")


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


class Folder:
    """Reads the pages once. `mentions` says which pages (rows) match which names (columns)."""

    def __init__(self, pages: Iterable[SavedPage], names: Sequence[Name], search: Search) -> None:
        keywords = [word for word in search.keywords if searched_words(word).strip()]
        phrases = Phrases([*keywords, *(phrase for name in names for phrase in name)])
        texts = (page.title if search.in_title else page.text for page in pages)
        found = sparse.vstack([phrases.find(batch) for batch in _batches(texts)], format="csr")
        on_topic = found[:, : len(keywords)].sum(axis=1) == len(keywords)

        lengths = np.array([len(name) for name in names])
        owner = np.repeat(np.arange(len(names)), lengths)
        parts = incidence(np.arange(len(owner)), owner, (len(owner), len(names)))
        held = (found[:, len(keywords) :].astype(np.int32) @ parts).tocoo()
        whole = (held.data == lengths[held.col]) & on_topic[held.row]
        self.mentions = incidence(held.row[whole], held.col[whole], held.shape)

    @cached_property
    def together(self) -> sparse.csr_array:
        counts = sparse.csr_array(self.mentions.T.astype(np.int32) @ self.mentions)
        counts.sort_indices()
        return counts

    def count(self, pairs: np.ndarray) -> np.ndarray:
        return self.together[pairs[:, 0], pairs[:, 1]].astype(float) if len(pairs) else np.zeros(0)


def word_counts(pages: Iterable[SavedPage]) -> sparse.csr_array:
    """How often each page (row) uses each word (column)."""
    vocabulary: dict[str, int] = {}
    blocks = []
    for batch in _batches(page.text for page in pages):
        words, page = split_words(batch)
        coded = words.dictionary_encode()
        known = [vocabulary.setdefault(w, len(vocabulary)) for w in coded.dictionary.to_pylist()]
        column = np.array(known, dtype=np.int64)[coded.indices.to_numpy()]
        cells = (np.ones(len(page), dtype=np.int32), (page, column))
        blocks.append(sparse.csr_array(cells, shape=(len(batch), len(vocabulary))))
    for block in blocks:
        block.resize(block.shape[0], len(vocabulary))
    return sparse.vstack(blocks, format="csr")
