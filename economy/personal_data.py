"""A person's share of this app: handing it over, and removing them from it."""

from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.models import User
from core import downloads
from economy import days
from economy.ledger import books
from economy.models import Advance, Kind, Result, Standing, Tally, Transfer, Wallet
from economy.rankings import seasons
from economy.rewards import tallies
from economy.shop import wardrobe


def export(user: User) -> dict[str, Any]:
    wallet = books.wallet_of(user)
    advances = Advance.objects.filter(user=user).values("missions", "achievements", match=F("match_id"))
    return {
        "deeds": dict(Tally.objects.filter(user=user).order_by("period").values_list("period", "deeds")),
        "achievements": [each.goal.id for each in tallies.of_user(user).earned],
        "progress": downloads.rows(advances, by="match_id"),
        "looks": {
            "owned": [look.id for look in wardrobe.owned(user)],
            "worn": [look.id for look in wardrobe.outfit(user).values()],
        },
        **(_gold_and_standing(user, wallet) if wallet else {}),
    }


def _gold_and_standing(user: User, wallet: Wallet) -> dict[str, Any]:
    lines = wallet.transfers.values("at", "kind", "amount", "balance", "reason", match=F("pot"))
    history = (line | {"at": line["at"].isoformat()} for line in downloads.rows(lines, by="line"))
    rated = Result.objects.filter(wallet=wallet, rating__isnull=False)
    standings = Standing.objects.filter(user=user).order_by("period")
    return {
        "gold": {"balance": wallet.balance, "boosts": wallet.boosts, "history": history},
        "ratings": downloads.rows(rated.values("day", "rating", match=F("pot"), change=F("rating_change"))),
        "celebrated_matches": list(rated.filter(celebrated=True).values_list("pot", flat=True)),
        "rankings": list(standings.values("period", "matches", "wins", "gold", "rating")),
        "season_badges": [
            {"month": days.month_of(badge.month), "league": badge.league.id}
            for badge in seasons.badges_of(user.pk)
        ],
    }


@transaction.atomic
def erase(*, user: User) -> None:
    """Hands the balance to the house and leaves the rankings. The books keep a number, and no name."""
    Tally.objects.filter(user=user).delete()
    Advance.objects.filter(user=user).delete()
    wallet = books.lock([user.pk]).get(user.pk)
    if wallet is None:
        return
    wallet.closed, wallet.boosts = True, 0
    books.post([Transfer(key=f"closing:{user.pk}", kind=Kind.CLOSING, amount=-wallet.balance, wallet=wallet)])
    Standing.objects.filter(user=user).delete()
