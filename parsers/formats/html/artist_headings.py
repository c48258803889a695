"""Lists of bare titles under headings that name their artists, as on a covers band's page."""

from parsers.contract import Options
from parsers.formats.html.elements import Element, text_of
from parsers.formats.html.shares import most
from parsers.shared.headings import is_sentence
from parsers.vocabulary.separators import holds_two_names, two_names

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "dt")
_SHORTEST_ALBUM = 5
_FEW = 0.3


def _are_bare(titles: list[str]) -> bool:
    return most(lambda text: text and not holds_two_names(text) and not is_sentence(text), titles)


def credit_lists(page: Element, options: Options) -> None:
    """Write the artist before each title. One such heading is believed only above an album."""
    if (ask := options.known_artists) is None:
        return
    found: list[tuple[str, list[Element]]] = []
    for block in page.iter("ul", "ol"):
        heading, items = block.getprevious(), block.findall("li")
        if heading is None or heading.tag not in _HEADINGS:
            continue
        titles = [text_of(item, " ") for item in items]
        if any(len(item) > 1 for item in items) or not _are_bare(titles):
            continue
        names = two_names(text_of(heading), strict=True) or [text_of(heading)]
        weights = ask([*names, *titles]) == 1
        if weights[: len(names)].sum() == 1 and weights[len(names) :].mean() <= _FEW:
            found.append((names[weights.argmax()], items))
    for artist, items in found:
        if len(found) > 1 or (len(items) >= _SHORTEST_ALBUM and items[0].getparent().tag == "ol"):
            for item in items:
                item.text, item[:] = f"{artist} - {text_of(item, ' ')}", []
