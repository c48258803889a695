"""The `miner` command: options in, one call of the Python interface, text out."""

import atexit
import ctypes
import gc
import io
import os
import re
import sys
import warnings
from importlib import import_module
from typing import NoReturn

import click

from miner.core.caps import ulimits
from parsers.errors import InputError, InputWarning

# Each is the module of this package that holds a `command`, in the order that --help shows.
COMMANDS = (
    *("run", "similar", "why", "playlist", "tree", "classify", "chart", "parse", "clean"),
    *("tag", "distances", "evaluate", "pages", "add", "fetch", "library"),
)
# Below this much address space the numerical libraries cannot be loaded.
SMALLEST_CAP = 2**30
OBJECTS_BETWEEN_COLLECTIONS = 100_000
# By glibc's numbers: one heap, which holds blocks of up to 32 MB and keeps up to 400 MB free.
MALLOC_OPTIONS = {-8: 1, -3: 32_000_000, -1: 400_000_000}
OUT_OF_MEMORY = "out of memory; raise --min-plays, or narrow the input with --since or --corpus"


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="playlist-miner")
def miner() -> None:
    """Learn which music belongs together from radio logs, track listings and web pages."""


def _stop(message: str, status: int) -> NoReturn:
    click.echo("miner: " + " ".join(message.splitlines()), err=True)
    sys.exit(status)


def _warning_line(message: Warning | str, *_: object, **__: object) -> str:
    return f"miner: {message.with_flags if isinstance(message, InputWarning) else message}\n"


def _reuse_memory() -> None:
    """By default each thread has a heap of its own, and fresh pages cost a tenth of a run."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        for option, value in MALLOC_OPTIONS.items():
            mallopt(option, value)


def _prepare() -> None:
    _reuse_memory()
    # Searching the libraries' many objects for cycles, often and again on leaving, takes a
    # twentieth of a large run and finds next to nothing.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if caps := ulimits():
        if (cap := min(caps.values())) < SMALLEST_CAP:
            _stop(
                f"ulimit allows {cap >> 20:,} MiB; miner needs {SMALLEST_CAP >> 20:,} to start", 2
            )
        # Arrow's own allocator reserves gibibytes that it never uses, and those count too.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def main() -> None:
    _prepare()
    warnings.simplefilter("default", UserWarning)
    warnings.formatwarning = _warning_line
    try:
        sys.exit(miner.main(prog_name="miner", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        _stop(error.format_message(), 2)
    except InputError as error:
        _stop(error.with_flags, 2)
    except (click.Abort, KeyboardInterrupt):
        _stop("interrupted", 130)
    except UnicodeEncodeError as error:
        _stop(f"{error.object[:200]!a} is not valid text in this locale; use UTF-8", 2)
    except MemoryError:
        _stop(OUT_OF_MEMORY, 2)
    except (RuntimeError, ImportError) as error:
        # Under a cap, a thread's stack or a library's code may be what finds no room.
        if not (ulimits() and re.search("new thread|launch worker|map segment", str(error))):
            raise
        _stop(OUT_OF_MEMORY, 2)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _stop(f"{place}{error.strerror or error}", 2)
