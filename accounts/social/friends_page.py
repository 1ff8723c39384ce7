"""The friends page's lists. An open page says what it shows, and is sent the rows that have changed."""

import zlib
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from accounts.social import friend_lists
from core import rows
from core.pages import page_of


class Lists:
    def __init__(self, request: HttpRequest, user: User) -> None:
        others = {
            name: page_of(request, people, name) for name, people in friend_lists.unsettled(user).items()
        }
        friends = page_of(request, friend_lists.here_first(user), "friends")
        self._pages = {"friends": friends, **others}
        self._friends = {
            f"friend-row-{each.user.pk}": each for each in friend_lists.with_status(friends.rows)
        }
        self._marks = {
            row: _mark(*_look(each.user), each.status, each.watch_url) for row, each in self._friends.items()
        }
        # Of all but the friends' rows. That changes only when a tie does.
        self._frame = _mark(friends.total, [(each.total, *map(_look, each.rows)) for each in others.values()])

    def context(self) -> dict[str, Any]:
        return {**self._pages, "frame_mark": self._frame, "friend_rows": list(map(self._row, self._friends))}

    def changes_since(self, shown: list[str]) -> str | None:
        """`shown` holds the values of the page's inputs of that name. None if it must be drawn whole."""
        marks = {row: mark for row, _, mark in (each.partition(":") for each in shown)}
        if marks.pop("frame", None) != self._frame:
            return None
        return rows.swaps("friend-rows", marks, self._marks, self._row)

    def _row(self, row: str) -> SafeString:
        context = {"row": row, "mark": self._marks[row], "friend": self._friends[row]}
        return render_to_string("accounts/social/friend_row.html", context)


def _look(person: User) -> tuple[object, ...]:
    return person.pk, person.name, person.avatar, person.is_active


def _mark(*values: object) -> str:
    return f"{zlib.crc32(repr(values).encode()):x}"
