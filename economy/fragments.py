"""What the parts that other pages include need, whether a tag draws them or they fetch themselves."""

from typing import Any

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from core import clock
from economy import charts, tariffs
from economy.ledger import books
from economy.models import MOST_BOOSTS, PROVISIONAL_MATCHES
from economy.rankings import leaderboard, ratings, standings
from economy.rewards import gifts
from economy.settlement import payouts, receipts

Viewer = User | AnonymousUser


def gift_card(viewer: Viewer) -> dict[str, Any]:
    wallet = books.wallet_of(viewer)
    if wallet is None:
        return {}
    offer, now, tariff = gifts.offer(wallet), clock.now(), tariffs.current()
    return {
        "offer": offer,
        "now": now,
        "renews_in": int((offer.renews_at - now).total_seconds()) + 1,
        "entry": tariff.entry,
        "gift_gold": tariff.gift,
        "refill_to": tariff.refill_to,
        "most_boosts": MOST_BOOSTS,
    }


def player_ratings(player: User) -> dict[str, Any]:
    career = leaderboard.career(player) if player.is_member else None
    return {
        "rated": player.is_member,
        "career": career,
        "first_rating": ratings.FIRST_RATING,
        "still_to_play": PROVISIONAL_MATCHES - (career.rated_matches if career else 0),
        "chart": charts.line_chart(leaderboard.recent_ratings(player)) if career else None,
    }


def payout_lines(viewer: Viewer, match_id: int) -> dict[str, Any]:
    if not isinstance(viewer, User) or not viewer.is_member:
        return {}
    receipt = receipts.receipt(match_id=match_id, user_id=viewer.pk)
    if receipt is None:
        refund = receipts.refund(match_id=match_id, user_id=viewer.pk)
        return {"refunded": refund > 0, "entry": refund}
    return {
        "receipt": receipt,
        "entry": receipt.pot.entry,
        "base_weight": receipt.pot.price.tariff.base_weight,
        "counted_a_day": standings.COUNTED_A_DAY,
    }


def score_example() -> dict[str, Any]:
    ranks, points, price = [1, 2, 3, 4], [0, 10, 30, 80], tariffs.current_price()
    weights = payouts.weights(points=points, ranks=ranks, teams=False, tariff=price.tariff)
    scores = payouts.scores(points=points, ranks=ranks, teams=False, price=price)
    return {"pot": sum(scores), "rows": list(zip(ranks, points, weights, scores, strict=True))}
