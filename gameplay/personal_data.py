"""A person's share of this app. Matches hold no names, so those of a deleted person stay whole."""

from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from core import downloads
from core.refusals import Refusal
from gameplay import removal
from gameplay.matches.dealing import live_match_id
from gameplay.models import Attempt, BotRecord, Seat


def export(user: User) -> dict[str, Any]:
    figures = ("rank", "points", "score", "bonus", "challenges", "challenges_won", "catches")
    seats = Seat.objects.filter(user=user).values(
        "match",
        *figures,
        "removed_at",
        "mode",
        seat=F("number"),
        status=F("match__status"),
        dealt_at=F("match__dealt_at"),
    )
    rows = downloads.rows(seats, by="match_id")
    records = BotRecord.objects.filter(user=user).order_by("character")
    attempts = Attempt.objects.filter(user=user).values("match", "rung", "climbed")
    return {
        "matches": (row | {"dealt_at": row["dealt_at"].isoformat()} for row in rows),
        "against_bots": list(records.values("ahead", "behind", bot=F("character"))),
        "ladder": downloads.rows(attempts, by="match_id"),
    }


def erase(*, user: User) -> None:
    removal.release_if_unneeded(user=user)
    if live_match_id(user):
        raise Refusal("already_playing", _("An account cannot be deleted during its match."), status=409)
    user.watched_matches.clear()
    BotRecord.objects.filter(user=user).delete()
    Attempt.objects.filter(user=user).delete()
