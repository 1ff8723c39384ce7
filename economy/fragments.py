"""What the parts that other pages include need, whether a tag draws them or they fetch themselves."""

from typing import Any

from accounts.models import User
from core import clock
from economy import charts, days, tariffs
from economy.ledger import books
from economy.models import MOST_BOOSTS, PROVISIONAL_MATCHES
from economy.rankings import leaderboard, ratings, seasons, standings
from economy.rewards import gifts, tallies
from economy.rewards.goals import nearest_first
from economy.settlement import payouts, receipts


def gift_card(viewer: User | None) -> dict[str, Any]:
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


def goals(user: User) -> dict[str, Any]:
    headways = tallies.of_user(user)
    return {
        "missions": sorted(headways.missions, key=nearest_first),
        "achievements": headways.achievements,
        "earned": headways.earned,
        "nearest": headways.nearest_achievement,
        "pay": tariffs.current().mission,
        "renews_at": days.end_of(days.today()),
    }


def advances(viewer: User | None, match_id: int) -> dict[str, Any]:
    moved = tallies.advanced_by(match_id=match_id, user_id=viewer.pk) if viewer else None
    if moved is None:
        return {}
    return {
        "missions": sorted(moved.missions, key=lambda each: -each.share),
        "achievements": sorted(moved.achievements, key=lambda each: -each.share),
        "completed": [each for each in moved.missions if each.reached],
        "earned": moved.earned,
        "pay": tariffs.current().mission,
    }


def player_ratings(player: User) -> dict[str, Any]:
    career = leaderboard.career(player) if player.is_member else None
    return {
        "rated": player.is_member,
        "footing": seasons.Footing(career.rating if career else ratings.FIRST_RATING),
        "badges": seasons.badges_of(player.pk) if career else [],
        "still_to_play": PROVISIONAL_MATCHES - (career.rated_matches if career else 0),
        "chart": charts.line_chart(leaderboard.recent_ratings(player)) if career else None,
    }


def payout_lines(viewer: User | None, match_id: int) -> dict[str, Any]:
    if not (viewer and viewer.is_member):
        return {}
    receipt = receipts.receipt(match_id=match_id, user_id=viewer.pk)
    if receipt is None:
        refund = receipts.refund(match_id=match_id, user_id=viewer.pk)
        return {"refunded": refund > 0, "entry": refund}
    rating, change = receipt.result.rating, receipt.result.rating_change
    footing = None if rating is None else seasons.Footing(rating)
    return {
        "receipt": receipt,
        "for_missions": tariffs.current().mission * len(advances(viewer, match_id).get("completed", ())),
        "footing": footing,
        "promoted": footing and change and footing.was_promoted_by(change),
        "entry": receipt.pot.entry,
        "base_weight": receipt.pot.price.tariff.base_weight,
        "counted_a_day": standings.COUNTED_A_DAY,
    }


def score_example() -> dict[str, Any]:
    ranks, points, price = [1, 2, 3, 4], [0, 10, 30, 80], tariffs.current_price()
    weights = payouts.weights(points=points, ranks=ranks, teams=False, tariff=price.tariff)
    scores = payouts.scores(points=points, ranks=ranks, teams=False, price=price)
    return {"pot": sum(scores), "rows": list(zip(ranks, points, weights, scores, strict=True))}
