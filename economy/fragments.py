"""What the parts that other pages include need, whether a tag draws them or they fetch themselves."""

from typing import Any

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from core import clock
from economy import charts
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
    offer, now = gifts.offer(wallet), clock.now()
    return {
        "offer": offer,
        "now": now,
        "renews_in": int((offer.renews_at - now).total_seconds()) + 1,
        "zone": offer.renews_at.tzname(),
        "entry": payouts.ENTRY,
        "gift_gold": gifts.GIFT_GOLD,
        "refill_to": gifts.REFILL_TO,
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
    return {
        "receipt": receipt,
        "refunded": not receipt and receipts.was_refunded(match_id=match_id, user_id=viewer.pk),
        "entry": payouts.ENTRY,
        "base_weight": payouts.BASE_WEIGHT,
        "counted_a_day": standings.COUNTED_A_DAY,
    }
