"""Make docs/reference.md from the docstrings: python docs/make_reference.py"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import miner
from miner.options import READ_OPTIONS

PAGE = Path(__file__).with_name("reference.md")
OPENING = """# Python reference

This page is made from the docstrings by `docs/make_reference.py`; `help` shows the same text.
[Python](python.md) introduces the interface.

## Reading options

Every function that shows `**reading` takes these keywords.
"""
# What only the stages use.
_INTERNAL = {"Counts.embedding", "Vocabulary.pattern", "Vocabulary.whole", "Vocabulary.own"}
_SECTION = re.compile(r"^(Args|Attributes|Returns|Reading options):\n", re.M)


def _shown(default: object) -> object:
    """A function would print its address, which differs in every process."""
    return ... if inspect.isfunction(default) else default


def _call(name: str, thing: object) -> str:
    """The signature without its annotations."""
    if not callable(thing) or (inspect.isclass(thing) and "Args:" not in (thing.__doc__ or "")):
        return name
    parameters = inspect.signature(thing).parameters
    shared = READ_OPTIONS if "Reading options:" in (thing.__doc__ or "") else {}
    own = [
        each.replace(annotation=each.empty, default=_shown(each.default))
        for each in parameters.values()
        if each.name not in ("self", *shared)
    ]
    if shared:
        own.append(inspect.Parameter("reading", inspect.Parameter.VAR_KEYWORD))
    return f"{name}{inspect.Signature(own)}".replace("Ellipsis", "...")


def _entry(heading: str, name: str, thing: object) -> Iterator[str]:
    opening, *sections = _SECTION.split(inspect.getdoc(thing) or "")
    yield f"{heading} `{_call(name, thing)}`"
    yield opening.strip()
    for title, text in zip(sections[::2], sections[1::2], strict=True):
        text = inspect.cleandoc("\n" + text)
        if title == "Returns":
            yield f"Returns: {' '.join(text.split())}"
        elif title != "Reading options":
            yield re.sub(r"^(\w+):", r"- `\1`:", re.sub(r"\n +", " ", text), flags=re.M)


def public_things() -> Iterator[tuple[str, object]]:
    """Each public name, and after a class its methods and properties."""
    for name in miner.__all__:
        yield name, (thing := getattr(miner, name))
        for member in vars(thing) if inspect.isclass(thing) else ():
            found, full_name = getattr(thing, member), f"{name}.{member}"
            is_hidden = member.startswith("_") or full_name in _INTERNAL
            if not is_hidden and (callable(found) or hasattr(found, "__get__")):
                yield full_name, found


def page() -> str:
    options = (f"- `{name}`: {each.metadata['about']}" for name, each in READ_OPTIONS.items())
    blocks = [OPENING.strip(), "\n".join(options)]
    for name, thing in public_things():
        blocks += _entry("###" if "." in name else "##", name, thing)
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
