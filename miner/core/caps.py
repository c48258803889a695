"""How much more memory this process may take: the machine, a container and `ulimit` each cap it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

CGROUPS = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")
# For each version of cgroups, by its controller: the files of the cap and of the use, and the
# entry of memory.stat for cached files, which the kernel gives back when it must.
_FILES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def _room_in_containers() -> Iterator[int]:
    """A cap on any group around ours holds for us too."""
    lines = OWN_CGROUPS.read_text().splitlines() if OWN_CGROUPS.exists() else []
    for _, controller, name in (line.split(":", 2) for line in lines):
        if controller not in _FILES:
            continue
        cap, used, cached = _FILES[controller]
        own = PurePosixPath(name.lstrip("/"))
        for group in (CGROUPS / controller / part for part in (own, *own.parents)):
            with suppress(OSError, ValueError):  # No such group is seen, or its cap is "max".
                room = int((group / cap).read_text()) - int((group / used).read_text())
                stat = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
                yield room + int(stat.get(cached, 0))


def ulimits() -> dict[str, int]:
    """The caps that are set, in bytes, by psutil's name for what they count."""
    try:
        import resource
    except ImportError:  # Windows
        return {}
    kinds = {"vms": resource.RLIMIT_AS, "data": resource.RLIMIT_DATA}
    caps = {name: resource.getrlimit(kind)[0] for name, kind in kinds.items()}
    return {name: cap for name, cap in caps.items() if cap != resource.RLIM_INFINITY}


def free_memory() -> int:
    import psutil

    used = psutil.Process().memory_info()
    under_ulimit = [cap - getattr(used, name, used.rss) for name, cap in ulimits().items()]
    return max(min([psutil.virtual_memory().available, *under_ulimit, *_room_in_containers()]), 0)
