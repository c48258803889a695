"""The pieces of SVG that dendrograms and plots share. Every text is escaped here."""

import math
import re
from collections.abc import Iterable
from html import escape

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
MOST_STEPS = 5


def _escape(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words))


def title(words: str) -> str:
    """What a pointer, or a screen reader, finds on the element that holds this."""
    return f"<title>{_escape(words)}</title>"


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{_escape(words)}</text>'


def text_group(name: str, font_size: int, colour: str, texts: Iterable[str]) -> str:
    return f'<g class="{name}" font-size="{font_size}" fill="{colour}">{"".join(texts)}</g>'


def picture(width: int, height: int, name: str, *content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">{title(name)}'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(content)}</svg>'
    )


def ticks(top: float) -> list[float]:
    """A few round numbers from 0, none above `top`."""
    unit = 10 ** math.floor(math.log10(top / MOST_STEPS))
    step = next(unit * factor for factor in (1, 2, 5, 10) if top / (unit * factor) <= MOST_STEPS)
    return [round(step * n, 12) for n in range(int(round(top / step, 6)) + 1)]
