"""Every socket is an open file, and systems allow a process few of those unless it asks."""

import logging
import resource
from contextlib import suppress

logger = logging.getLogger(__name__)

WANTED = 65_536
# About 1,000 people, each with a table's sockets and a browser's connections for pages.
ENOUGH = 4096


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
            allowed * 1000 // ENOUGH,
            WANTED,
        )
