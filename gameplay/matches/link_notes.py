"""What each process notes in the cache about its own seats' links, for the others to read.

If the cache loses a note, a wait simply runs its full length.
"""

from typing import NamedTuple

from django.core.cache import cache

from gameplay.matches.snapshot import Snapshot

NOTE_SECONDS = 120


class Note(NamedTuple):
    here: bool
    at: int  # ms since the epoch
    # The `since` of the wait that the seat was there for.
    wait: int | None = None


def write(snapshot: Snapshot, seat: int, note: Note) -> None:
    cache.set(_key(snapshot, seat), note, NOTE_SECONDS)


def read(snapshot: Snapshot, seats: list[int]) -> list[Note]:
    """Those that there are."""
    return list(cache.get_many([_key(snapshot, seat) for seat in seats]).values())


def _key(snapshot: Snapshot, seat: int) -> str:
    return f"link:{snapshot.match_id}:{seat}"
