"""Runs inside the site, after the drill: what its database holds."""

from typing import Any

from economy import audit
from economy.models import Transfer, Wallet
from gameplay.models import Match, Seat, Step


def read() -> dict[str, Any]:
    matches: dict[int, dict[str, Any]] = {
        match.pk: {"status": match.status, "for_gold": match.for_gold, "seats": [], "steps": [], "gold": []}
        for match in Match.objects.defer("snapshot")
    }
    for seat in Seat.objects.values("match_id", "user_id", "rank", "points", "score", "bonus"):
        matches[seat["match_id"]]["seats"].append(seat)
    for step in Step.objects.values("match_id", "version", "at", "seat", "command", "events"):
        matches[step["match_id"]]["steps"].append(step)
    for transfer in Transfer.objects.filter(pot__isnull=False).values(
        "pot_id", "wallet_id", "kind", "amount"
    ):
        matches[transfer["pot_id"]]["gold"].append(transfer)
    return {
        "matches": list(matches.items()),
        "balances": list(Wallet.objects.values_list("pk", "balance")),
        "audit": list(audit.findings()),
    }
