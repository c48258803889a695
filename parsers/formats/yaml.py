"""YAML and TOML, as sites keep their lists of songs: read as the JSON that they stand for."""

import re
import tomllib
from typing import Any

from parsers import limits
from parsers.contract import Candidate, Document, Options
from parsers.errors import NoTracks
from parsers.formats import labelled
from parsers.formats.json import read_values
from parsers.shared.json_values import too_deep
from parsers.tracks import opens_with

_START = re.compile(r"\A(---\s*\n)?(\w+:\s*\n)? *- [a-z_]+: .*\n +[a-z_]+:")


def recognises(document: Document) -> bool:
    return document.suffix in (".yml", ".yaml", ".toml") or opens_with(document, _START)


def _documents(text: str) -> list[Any]:
    """Every value stays text, as "No" and "1979" must. An alias of a whole list is not expanded."""
    import yaml

    opened: list[list[Any]] = [[]]
    texts: dict[str | None, str] = {}
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append([])
                if len(opened) > limits.MAX_DEPTH:
                    raise too_deep()
            elif isinstance(event, yaml.MappingEndEvent):
                items = opened.pop()
                opened[-1].append(dict(zip(map(str, items[::2]), items[1::2], strict=True)))
            elif isinstance(event, yaml.SequenceEndEvent):
                items = opened.pop()
                opened[-1].append(items)
            elif isinstance(event, yaml.ScalarEvent):
                is_null = not event.style and event.value in ("null", "~")
                texts[event.anchor] = "" if is_null else event.value
                opened[-1].append(texts[event.anchor])
            elif isinstance(event, yaml.AliasEvent):
                opened[-1].append(texts.get(event.anchor, ""))
    except yaml.YAMLError as error:
        raise NoTracks(f"not valid YAML ({' '.join(str(error).split())}); mend it there") from error
    return opened[0]


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    return list(map(_as_text, value)) if isinstance(value, list) else str(value)


def _toml(text: str) -> list[Any]:
    try:
        return [_as_text(tomllib.loads(text))]
    except tomllib.TOMLDecodeError as error:
        raise NoTracks(f"not valid TOML ({error}); mend it there") from error
    except RecursionError:
        raise too_deep() from None


def read(document: Document, options: Options) -> list[Candidate]:
    try:
        values = (_toml if document.suffix == ".toml" else _documents)(document.text)
    except NoTracks:
        if labelled.recognises(document):  # Typed by hand, with a colon in some title.
            return labelled.read(document, options)
        raise
    return read_values([value for value in values if value] or [[]], [], options)
