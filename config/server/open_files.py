"""Every socket is an open file, and systems allow a process few of those unless it asks."""

import logging
import resource
from contextlib import suppress
from math import inf

logger = logging.getLogger(__name__)

WANTED = 65_536
ENOUGH = 4096
# A socket, and a browser's connections for pages.
FILES_A_PERSON = 3


def people_allowed() -> float:
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return allowed // FILES_A_PERSON if allowed >= 0 else inf


def allow_many() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    if 0 <= (allowed := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) < ENOUGH:
        logger.warning(
            "This process may open only %d files, so pages will fail with more than about %d people on the "
            "site. Raise the limit: `ulimit -n %d` in a shell, or LimitNOFILE under systemd.",
            allowed,
            people_allowed(),
            WANTED,
        )
