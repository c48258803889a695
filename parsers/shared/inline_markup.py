"""Text without the marks of Markdown, and without the HTML that stands among them."""

import re
from html import unescape

_TARGET = r"\((?:[^()]|\([^()]*\))*\)"
_IMAGE = re.compile(rf"!\[[^\[\]]*\]{_TARGET}")
LINK = re.compile(rf"\[((?:\\.|[^\[\]\\]|\[[^\[\]]*\]){{0,300}})\](?:{_TARGET}|\[\d\d?\]$)")
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|br|img|span|su[bp]|small|div|iframe|audio|center)(?:\s[^<>]*)?/?>"
)
# Marks around words, and not those in "*NSYNC" or "F**k".
EMPHASIS = re.compile(
    r"(?<![\w\\*])(\*{1,3}|_{1,2}|`|~~)(?=[^\s*_])(.{1,200}?)(?<=[^\s\\*_])\1(?![\w*])"
)
_ESCAPE = re.compile(r"\\([!-.:-@\[\]-`{-~])")  # Not the marks of a path.
_ENTITY = re.compile(r"&#?\w+;")


def plain_text(text: str) -> str:
    """Gaps are left as wide as they were, since they may part fields."""
    text = _TAG.sub(" ", LINK.sub(r"\1", _IMAGE.sub("", text)))
    text = _ESCAPE.sub(r"\1", EMPHASIS.sub(r"\2", text))
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text).strip()
