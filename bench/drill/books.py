"""Runs inside the site, after the drill: what its database holds."""

from collections import defaultdict
from typing import Any

from bench.drill import rewards
from economy import audit
from economy.models import Transfer, Wallet
from gameplay.matches import store
from gameplay.models import Match, Seat, Step
from rooms.models.programmes import Hand, Table


def read() -> dict[str, Any]:
    # First, since it waits for the last missions to be paid.
    recounted = rewards.read()
    stored = list(Match.objects.all())
    rules = {match.pk: store.snapshot_of(match).game.rules for match in stored}
    matches: dict[int, dict[str, Any]] = {
        match.pk: {
            "status": match.status,
            "deck": rules[match.pk].deck.name,
            "play_on": rules[match.pk].play_on,
            "for_gold": match.for_gold,
            "dealt_at": match.dealt_at.timestamp(),
            "ended_at": match.ended_at.timestamp() if match.ended_at else None,
            "seats": [],
            "steps": [],
            "gold": [],
        }
        for match in stored
    }
    for seat in Seat.objects.select_related("user"):
        matches[seat.match_id]["seats"].append(
            {name: getattr(seat, name) for name in ("user_id", "name", "rank", "points", "score", "bonus")}
        )
    for step in Step.objects.values("match_id", "version", "at", "seat", "command", "events"):
        matches[step["match_id"]]["steps"].append(step)
    for transfer in Transfer.objects.filter(pot__isnull=False).values(
        "pot_id", "wallet_id", "kind", "amount"
    ):
        matches[transfer["pot_id"]]["gold"].append(transfer)
    series = defaultdict(list)
    for hand in Hand.objects.order_by("match_id"):
        series[hand.series_id].append(hand.match_id)
    tournaments = defaultdict(list)
    for table in Table.objects.order_by("match_id"):
        tournaments[table.tournament_id].append(
            {"match": table.match_id, "round": table.round, "number": table.number}
        )
    return recounted | {
        "matches": list(matches.items()),
        "series": list(series.values()),
        "tournaments": list(tournaments.items()),
        "balances": list(Wallet.objects.values_list("pk", "balance")),
        "audit": list(audit.findings()),
    }
