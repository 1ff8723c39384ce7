from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

_line = ThreadPoolExecutor(max_workers=1, thread_name_prefix="hasher")


class OneAtATimeHasher(PBKDF2PasswordHasher):
    """Django's hasher at full strength, on one thread, so that a crowd logging in takes only one core."""

    def encode(self, password: Any, salt: Any, iterations: int | None = None) -> str:
        if not connection.in_atomic_block:
            # Whoever waits in line must not keep a pooled connection from the live tables.
            connection.close()
        return _line.submit(super().encode, password, salt, iterations).result()
