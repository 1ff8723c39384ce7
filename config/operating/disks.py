"""How much room a folder has left."""

import shutil
from pathlib import Path
from typing import NamedTuple

LOW_BYTES, LOW_SHARE = 2**30, 0.05


class Disk(NamedTuple):
    free: int
    size: int

    @property
    def is_low(self) -> bool:
        return self.free < max(LOW_BYTES, LOW_SHARE * self.size)


def disk_of(folder: Path | None) -> Disk | None:
    """None for a folder that only another machine has."""
    try:
        usage = shutil.disk_usage(folder) if folder else None
    except OSError:
        return None
    return usage and Disk(usage.free, usage.total)
