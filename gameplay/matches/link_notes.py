"""What each process notes in the cache about its own seats' links, for the others to read."""

from typing import NamedTuple

from django.core.cache import cache
from redis import RedisError

from gameplay.matches.snapshot import Snapshot, Wait

NOTE_SECONDS = 120


class LinkNote(NamedTuple):
    here: bool
    at: int  # ms since the epoch
    # The `since` of the wait that the seat was there for.
    wait: int | None = None


def write(snapshot: Snapshot, seat: int, note: LinkNote) -> None:
    cache.set(_key(snapshot, seat), note, NOTE_SECONDS)


def read(snapshot: Snapshot, seats: list[int]) -> list[LinkNote]:
    """Those that there are."""
    return list(cache.get_many([_key(snapshot, seat) for seat in seats]).values())


def not_there_for(snapshot: Snapshot, wait: Wait) -> list[int]:
    """If that is wrong of a seat, its link hears so and corrects it."""
    try:
        return [
            seat
            for seat in snapshot.people
            if all(each.wait != wait.since for each in read(snapshot, [seat]))
        ]
    except RedisError:
        return []


def _key(snapshot: Snapshot, seat: int) -> str:
    return f"link:{snapshot.match_id}:{seat}"
