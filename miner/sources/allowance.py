"""A service's daily limit on requests, kept across runs."""

import time
from datetime import datetime

from filelock import FileLock

from miner.core.cache import cache_folder, digest
from miner.core.writing import replacing
from parsers.errors import InputError
from parsers.values.clocks import DAY


class AllowanceSpent(InputError):
    """Nothing is wrong: the rest has to wait for another day."""


class Allowance:
    """Counts over the last 24 hours, since no service says when its day begins."""

    def __init__(self, requests_a_day: int, *account: str) -> None:
        self.most = requests_a_day
        self.file = cache_folder() / "requests" / digest(*account)

    def spend(self) -> None:
        """Note one request before it is sent, or refuse it."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.file.with_suffix(".lock")):
            now = int(time.time())
            noted = self.file.read_text().split() if self.file.exists() else []
            recent = [moment for moment in map(int, noted) if moment > now - DAY]
            if len(recent) >= self.most:
                renewed = datetime.fromtimestamp(recent[-1] + DAY)
                raise AllowanceSpent(
                    f"stopped at the service's limit of {self.most:,} requests a day; "
                    f"the same command goes on from here after {renewed:%Y-%m-%d %H:%M}"
                )
            with replacing(self.file) as draft:
                draft.write_text("\n".join(map(str, [*recent, now])))
