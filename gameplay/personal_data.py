"""A person's share of this app. Matches hold no names, so those of a deleted person stay whole."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from gameplay.matches.dealing import live_match_id
from gameplay.models import Seat


def export(user: User) -> dict[str, Any]:
    figures = ("rank", "points", "score", "bonus", "challenges", "challenges_won", "catches")
    seats = Seat.objects.filter(user=user).select_related("match").defer("match__snapshot")
    return {
        "matches": [
            {
                "match": seat.match_id,
                "mode": seat.match.mode,
                "status": seat.match.status,
                "dealt_at": seat.match.dealt_at.isoformat(),
                "seat": seat.number,
                "removed_at": seat.removed_at,
                **{name: getattr(seat, name) for name in figures},
            }
            for seat in seats.iterator()
        ]
    }


def erase(*, user: User) -> None:
    if live_match_id(user):
        raise Refusal("already_playing", _("An account cannot be deleted during its match."), status=409)
    user.watched_matches.clear()
