"""Tells a person's open pages that part of them is out of date."""

from collections.abc import Iterable

from core import bus


def topic(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(user_ids: Iterable[int], event: str) -> None:
    """After the commit, each page fires `uno:EVENT` on its body; `hx-trigger` fetches what changed."""
    for user_id in user_ids:
        bus.publish_on_commit(topic(user_id), {"event": event})
