"""A person's share of this app: handing it over, and removing them from it."""

from typing import Any

from django.db import transaction

from accounts.models import User
from economy.ledger import books
from economy.models import Kind, Result, Standing, Transfer


def export(user: User) -> dict[str, Any]:
    wallet = books.wallet_of(user)
    if wallet is None:
        return {}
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
    }


@transaction.atomic
def erase(*, user: User) -> None:
    """Hands the balance to the house and leaves the rankings. The books keep a number, and no name."""
    wallet = books.lock([user.pk]).get(user.pk)
    if wallet is None:
        return
    wallet.closed, wallet.boosts = True, 0
    books.post([Transfer(key=f"closing:{user.pk}", kind=Kind.CLOSING, amount=-wallet.balance, wallet=wallet)])
    Standing.objects.filter(user=user).delete()
