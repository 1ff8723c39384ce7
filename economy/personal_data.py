"""A person's share of this app: handing it over, and removing them from it."""

from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.models import User
from economy import days
from economy.ledger import books
from economy.models import Advance, Kind, Result, Standing, Tally, Transfer, Wallet
from economy.rankings import seasons
from economy.rewards import tallies
from economy.shop import wardrobe


def export(user: User) -> dict[str, Any]:
    wallet = books.wallet_of(user)
    return _goals(user) | (_gold_and_standing(user, wallet) if wallet else {})


def _goals(user: User) -> dict[str, Any]:
    advances = Advance.objects.filter(user=user).order_by("match_id")
    return {
        "deeds": dict(Tally.objects.filter(user=user).order_by("period").values_list("period", "deeds")),
        "achievements": [each.goal.id for each in tallies.of_user(user).earned],
        "progress": list(advances.values("missions", "achievements", match=F("match_id"))),
        "looks": {
            "owned": [look.id for look in wardrobe.owned(user)],
            "worn": [look.id for look in wardrobe.outfit(user).values()],
        },
    }


def _gold_and_standing(user: User, wallet: Wallet) -> dict[str, Any]:
    history = [
        {
            "at": entry.at.isoformat(),
            "kind": entry.kind,
            "amount": entry.amount,
            "balance": entry.balance,
            "match": entry.pot_id,
            "reason": entry.reason,
        }
        for entry in wallet.transfers.order_by("line").iterator()
    ]
    rated = Result.objects.filter(wallet=wallet, rating__isnull=False).order_by("day", "id")
    standings = Standing.objects.filter(user=user).order_by("period")
    return {
        "gold": {"balance": wallet.balance, "boosts": wallet.boosts, "history": history},
        "ratings": [
            {"day": day.isoformat(), "match": match_id, "rating": rating, "change": change}
            for day, match_id, rating, change in rated.values_list("day", "pot", "rating", "rating_change")
        ],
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
