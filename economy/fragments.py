"""What the parts that other pages include need, whether a tag draws them or they fetch themselves."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from accounts.models import User
from economy import charts, days, tariffs
from economy.models import MOST_BOOSTS, Transfer, Wallet
from economy.rankings import leaderboard, seasons, standings
from economy.rewards import gifts, missions, tallies
from economy.rewards.goals import nearest_first
from economy.settlement import payouts, receipts


def gift_card(wallet: Wallet | None) -> dict[str, Any]:
    if wallet is None:
        return {}
    tariff = tariffs.current()
    return {
        "offer": gifts.offer(wallet),
        "entry": tariff.entry,
        "gift_gold": tariff.gift,
        "refill_to": tariff.refill_to,
        "most_boosts": MOST_BOOSTS,
    }


def goals(user: User) -> dict[str, Any]:
    report = tallies.of_user(user)
    return {
        "missions": sorted(report.missions, key=nearest_first),
        "achievements": report.achievements,
        "earned": report.earned,
        "nearest": report.nearest_achievement,
        "pay": tariffs.current().mission,
        "renews_at": days.end_of(days.today()),
    }


def advances(user_id: int | None, *, match_id: int, missions_of: date | None, tariff: int) -> dict[str, Any]:
    """What a mission paid is read from the ledger, and what it promised from the match's own tariff."""
    if not user_id or (moved := tallies.advanced_by(match_id=match_id, user_id=user_id)) is None:
        return {}
    completed = [each.goal for each in moved.missions if each.reached]
    paid = missions.payments(user_id, missions_of, completed) if missions_of else []
    return {
        "missions": sorted(moved.missions, key=lambda each: -each.share),
        "achievements": sorted(moved.achievements, key=lambda each: -each.share),
        "earned": moved.earned,
        "paid": paid,
        "gold": sum(each.amount for each in paid),
        "pay": paid[0].amount if paid else tariffs.TARIFFS[tariff].mission,
    }


def player_ratings(player: User) -> dict[str, Any]:
    career = leaderboard.career(player) if player.is_member else None
    return {
        "rated": player.is_member,
        "position": seasons.position_of(career),
        "badges": seasons.badges_of(player.pk) if career else [],
        "chart": charts.line_chart(leaderboard.recent_ratings(player)) if career else None,
    }


def payout_lines(viewer: User | None, match_id: int, for_missions: Sequence[Transfer]) -> dict[str, Any]:
    if not (viewer and viewer.is_member):
        return {}
    receipt = receipts.receipt(match_id=match_id, user_id=viewer.pk, for_missions=for_missions)
    if receipt is None:
        refund = receipts.refund(match_id=match_id, user_id=viewer.pk)
        return {"refunded": refund > 0, "entry": refund}
    position, _change = seasons.position_after(match_id=match_id, user_id=viewer.pk)
    return {
        "receipt": receipt,
        "position": position,
        "entry": receipt.pot.entry,
        "base_weight": receipt.pot.price.tariff.base_weight,
        "counted_a_day": standings.COUNTED_A_DAY,
    }


def score_example() -> dict[str, Any]:
    ranks, points, price = [1, 2, 3, 4], [0, 10, 30, 80], tariffs.current_price()
    weights = payouts.weights(points=points, ranks=ranks, teams=False, tariff=price.tariff)
    scores = payouts.scores(points=points, ranks=ranks, teams=False, price=price)
    return {"pot": sum(scores), "rows": list(zip(ranks, points, weights, scores, strict=True))}
