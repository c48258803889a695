"""Reads a dendrogram's SVG as a person would: its texts, and each join against the scale."""

import re
from xml.etree import ElementTree


def _group(svg, name):
    return ElementTree.fromstring(svg).find(f"*[@class='{name}']")


def texts(svg, group):
    return [text.text for text in _group(svg, group)]


def joins(svg):
    """(height, min, max) for each join, the smallest branches first."""
    zero, *_, last = _group(svg, "scale")
    unit = (float(zero.get("x")) - float(last.get("x"))) / float(last.text)
    uprights = re.findall(r"H([\d.]+)V", svg)
    return [
        ((float(zero.get("x")) - float(x)) / unit, *map(float, label.strip("()").split(",")))
        for x, label in zip(uprights, texts(svg, "ranges"), strict=True)
    ]
