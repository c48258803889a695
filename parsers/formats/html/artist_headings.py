"""Lists of bare titles under headings that name their artists, as on a covers band's page."""

from collections import defaultdict

from parsers.contract import Options
from parsers.formats.html.elements import Element, text_of
from parsers.formats.html.shares import most
from parsers.shared.headings import is_sentence
from parsers.vocabulary.separators import holds_two_names, two_names

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "dt")
_SHORTEST_ALBUM = 5
_FEW, _HALF = 0.3, 0.5


def _are_bare(block: Element) -> bool:
    titles = [text_of(item, " ") for item in block]
    return most(lambda text: text and not holds_two_names(text) and not is_sentence(text), titles)


def _known_above(block: Element, options: Options) -> str:
    """The one known artist in the heading, unless the list itself is of artists."""
    if options.known_artists is None or not _are_bare(block):
        return ""
    heading = text_of(block.getprevious())
    names = two_names(heading, strict=True) or [heading]
    known = options.known_artists([*names, *(text_of(item, " ") for item in block)]) == 1
    is_artist = known[: len(names)].sum() == 1 and known[len(names) :].mean() <= _FEW
    return names[known.argmax()] if is_artist else ""


def _headed_lists(page: Element) -> list[list[Element]]:
    """Lists of plain items below a heading, with those together that are laid out alike."""
    alike = defaultdict(list)
    for block in page.iter("ul", "ol"):
        heading = block.getprevious()
        if heading is not None and heading.tag in _HEADINGS and all(len(li) < 2 for li in block):
            alike[heading.tag, block.get("class"), block.getparent().get("class")].append(block)
    return list(alike.values())


def credit_lists(page: Element, options: Options) -> bool:
    """Join such lists, with the artist before each title, and say whether there were any."""
    changed = False
    for blocks in _headed_lists(page):
        artists = [_known_above(block, options) for block in blocks]
        known = sum(map(bool, artists))
        # One list alone must look like an album.
        if known < (1 if blocks[0].tag == "ol" and len(blocks[0]) >= _SHORTEST_ALBUM else 2):
            continue
        for block, artist in zip(blocks, artists, strict=True):
            if not artist and known > _HALF * len(blocks) and _are_bare(block):
                artist = text_of(block.getprevious())
            for item in block if artist else ():
                item.text, item[:] = f"{artist} - {text_of(item, ' ')}", []
            blocks[0].extend(list(block))
        changed = True
    return changed
