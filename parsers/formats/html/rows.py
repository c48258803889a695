"""The parts of a page that repeat, and the pieces of text in each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag

from parsers.vocabulary.fields import meaning, words

Row = Sequence[PageElement]  # neighbouring nodes; usually one element

FIELDS = ("artist", "title", "album", "time", "date", "duration", "label", "genre", "programme")
_NEVER_TRACKS = ("script", "style", "svg", "nav", "select", "textarea", "template", "noscript")
_NAVIGATION = {"menu", "nav", "navbar", "submenu", "dropdown-menu", "breadcrumb", "pagination"}
_UNSEEN = {"sr-only", "visually-hidden", "screen-reader-text", "material-icons"}
_NAMING = (
    "itemprop",
    "data-label",
    "data-th",
    "data-title",
    "data-field",
    "data-testid",
    "headers",
)
# Column names that mean something else in a style sheet.
_STYLE_WORDS = {"group", "by", "act", "author", "auteur", "autor", "start", "data", "tag", "show"}
_STYLE_WORDS |= {"style", "day", "dia", "dj", "host", "ts", "cd", "tema", "lat", "name", "played"}
_GENERATED = re.compile(r"_+(?=.*[A-Z\d])[A-Za-z\d-]{2,8}$(?<!\d{4})")  # Song_title__x9Yz1
_INLINE_STYLE = {"mark", "wbr", "sup", "sub", "u"}
_MOST_NODES_A_ROW, _MOST_TEXTS_A_ROW = 400, 40


@dataclass(slots=True)
class Cell:
    """The text that one element holds directly."""

    text: str
    slot: tuple[str, ...]  # where it is in the row; equal in rows of one layout
    column: int  # which of the row's children it is in
    field: str  # what the markup says it is, if anything
    element: Tag


def tidy(text: str) -> str:
    return " ".join(text.split())


def strip_navigation(page: BeautifulSoup) -> None:
    for element in page.find_all(True):
        if element.name in ("html", "body"):
            continue
        classes = set(element.get_attribute_list("class"))
        site_frame = element.name in ("header", "footer") and element.parent is page.body
        if (
            element.name in _NEVER_TRACKS
            or site_frame
            or (element.name == "sup" and element.text.startswith("["))  # a footnote's mark
            or classes & (_NAVIGATION | _UNSEEN)
            or element.get("role") in ("navigation", "menu", "menubar", "contentinfo")
        ):
            element.extract()
        elif element.name in _INLINE_STYLE:
            element.unwrap()
        elif element.name == "thead":  # A header has to be among the rows that it names.
            body = element.find_next_sibling("tbody")
            (body or element.parent or page).insert(0, element)
            element.unwrap()
    for block in page.find_all("pre"):
        for string in block.find_all(string=re.compile("\n")):
            lines = [(NavigableString(line), page.new_tag("br")) for line in string.split("\n")]
            string.replace_with(*[node for line in lines for node in line][:-1])


@lru_cache(maxsize=4096)
def _named(name: str) -> str:
    """The field that a class name ends with: 'track__artist', 'titre_album', 'spin-time'."""
    parts = words(name.partition("--")[0])
    if (
        not parts
        or parts[-1] in _STYLE_WORDS - {"name"}
        or parts[0] in ("icon", "fa", "btn", "has", "no")
    ):
        return "date" if name == "datePublished" else ""
    for start in range(len(parts)):
        tail = " ".join(parts[start:])
        found = None if tail in _STYLE_WORDS else meaning(tail)
        if found and found[0] in FIELDS:
            return found[0]
    return ""


def field_of(element: Tag) -> str:
    if element.name == "time":
        return "time"
    if not element.attrs:
        return ""
    names = [name for key in (*_NAMING, "class") for name in element.get_attribute_list(key)]
    names += re.findall(r"^\D+$", str(element.get("id", "")))
    found = [
        field
        for name in names
        if name and (field := _named(name) or _named(_GENERATED.sub("", name)))
    ]
    # "Title" and "track" only qualify another word, as in class="title artist".
    field = min(found, key=lambda field: field == "title", default="")
    if not field and element.name == "a":
        kind = re.search(
            r"/([^\W\d]+)/[^/]",
            str(element.get("href", "")).partition("//")[2] or str(element.get("href", "")),
        )
        field = _named(kind[1]) if kind else ""
        return field if field in ("artist", "album") else ""
    return field


def cells(row: Row) -> list[Cell]:
    """A row's texts in page order. Nothing, if there is too much for one track."""
    found: list[Cell] = []
    nodes = row[0].contents if len(row) == 1 and isinstance(row[0], Tag) else row
    budget = _MOST_NODES_A_ROW

    def visit(children: Row, slot: tuple[str, ...], column: int, field: str, parent: Tag) -> None:
        nonlocal budget
        seen: Counter[str] = Counter()
        place, after_text = 0, False
        for child in children:
            if (budget := budget - 1) < 0:
                return
            if isinstance(child, Tag):
                step = child.name
                if step not in ("td", "th"):
                    step += "." + re.sub(r"\d+", "", str(child.get_attribute_list("class")[:1]))
                seen[step] += 1
                own = field_of(child)
                # A name inside an artist or an album is that artist's or album's.
                own = (
                    field
                    if own == "title" and field in ("artist", "album") and child.name == "a"
                    else own
                )
                if not own and child.get("itemprop") == "name" and not field:
                    own = "title"
                visit(
                    child.contents,
                    (*slot, f"{step}{seen[step]}"),
                    column if slot else place,
                    own or field,
                    child,
                )
                span = str(child.get("colspan", ""))
                place += int(span) if span.isdecimal() else 1
                after_text = False
            elif type(child) is NavigableString:
                if after_text:
                    found[-1].text += child
                elif child.strip():
                    seen[""] += 1
                    found.append(Cell(str(child), (*slot, str(seen[""])), column, field, parent))
                    after_text = True

    holder = row[0] if nodes is not row else row[0].parent
    assert isinstance(holder, Tag)
    visit(nodes, (), -1, "", holder)
    for cell in found:
        cell.text = tidy(cell.text)
    return found if budget >= 0 and len(found) <= _MOST_TEXTS_A_ROW else []


def _between(marks: list[Tag], with_mark: bool) -> list[Row]:
    """The stretches of siblings that each mark opens."""
    stops = set(map(id, marks))
    rows: list[Row] = []
    for mark in marks:
        row: list[PageElement] = [mark] if with_mark else []
        for node in mark.next_siblings:
            if id(node) in stops:
                break
            row.append(node)
        rows.append(row)
    return [row for row in rows if row]


def _alike(page: BeautifulSoup) -> Iterator[list[Tag]]:
    """Elements with one path of tags from the root: all of them, those of a class, and siblings."""
    paths: dict[tuple[int, str], int] = {}
    path_of: dict[int, int] = {}
    groups: defaultdict[tuple[object, ...], list[Tag]] = defaultdict(list)
    for element in page.find_all(True):
        above = path_of.get(id(element.parent), -1)
        path = path_of[id(element)] = paths.setdefault((above, element.name), len(paths))
        for key in (id(element.parent), *element.get_attribute_list("class"), None):
            groups[path, key].append(element)
    yield from {tuple(map(id, group)): group for group in groups.values()}.values()


def candidates(page: BeautifulSoup) -> Iterator[list[Row]]:
    """Every way to see some of the page as rows."""
    # A page may show only what is playing now.
    artists = list(
        islice((e for e in page.find_all(True) if field_of(e) == "artist" and e.text.strip()), 3)
    )
    if 0 < len(artists) < 3:
        for holder in islice(artists[0].parents, 3):
            yield [[holder]]
    for group in _alike(page):
        siblings = all(a.parent is b.parent for a, b in pairwise(group))
        if group[0].name == "br":
            opening = list(group[0].previous_siblings)[::-1]
            if siblings:
                yield [opening] * bool(opening) + _between(group, with_mark=False)
        elif len(group) > 1 and group[0].name not in ("td", "th"):
            yield [[element] for element in group]
            if siblings and group[0].name == "tr" and group[0].find(rowspan="2"):
                yield [group[i : i + 2] for i in range(0, len(group), 2)]
            # Flat markup: a <dt> and its <dd>, a heading and its paragraph.
            if siblings and len(group) > 2 and group[0].find_next_sibling() is not group[1]:
                yield _between(group, with_mark=True)
