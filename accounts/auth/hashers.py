"""Django's hashers, all on one thread, so that a crowd logging in takes only one core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher, PBKDF2PasswordHasher
from django.db import connection

T = TypeVar("T")

_line = ThreadPoolExecutor(max_workers=1, thread_name_prefix="hasher")


class Argon2InLine(Argon2PasswordHasher):
    """Argon2id at OWASP's recommended setting. Django's own would take 100 MB and eight threads."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: Any, salt: Any) -> str:
        return _in_line(super().encode, password, salt)

    def verify(self, password: Any, encoded: str) -> bool:
        return _in_line(super().verify, password, encoded)


class PBKDF2InLine(PBKDF2PasswordHasher):
    """Checks the first release's hashes. Each is replaced at its owner's next log-in."""

    def encode(self, password: Any, salt: Any, iterations: int | None = None) -> str:
        return _in_line(super().encode, password, salt, iterations)


def _in_line(work: Callable[..., T], *arguments: object) -> T:
    if not connection.in_atomic_block:
        # Whoever waits in line must not keep a pooled connection from the live tables.
        connection.close()
    return _line.submit(work, *arguments).result()
