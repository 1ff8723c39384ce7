"""Counts a public match toward ratings and rankings."""

from collections import Counter
from collections.abc import Sequence

from economy import days, sides
from economy.models import Pot, Result, Standing
from economy.rankings import ratings

COUNTED_A_DAY = 5


def count_match(*, pot: Pot, results: Sequence[Result], bot_levels: Sequence[str | None]) -> None:
    """Updates the standings and puts each rating on its unsaved result. The wallets are locked."""
    counted = _within_the_daily_limit(results)
    if not counted:
        return
    periods = (Standing.ALL_TIME, days.week_of(counted[0].day), days.month_of(counted[0].day))
    rows = Standing.objects.filter(user__in=[result.wallet_id for result in results], period__in=periods)
    known = {(row.user_id, row.period): row for row in rows}

    before = [ratings.BOTS[level] if level else ratings.NEWCOMER for level in bot_levels]
    proven = [bool(level) for level in bot_levels]
    for result in results:
        if career := known.get((result.wallet_id, Standing.ALL_TIME)):
            before[result.seat] = ratings.Skill(career.mu, career.sigma)
            proven[result.seat] = career.is_placed
    after = ratings.rate(skills=before, ranks=pot.ranks, teams=pot.teams)

    changed, none_yet = [], Standing()
    for result in counted:
        skill = after[result.seat]
        if not any(proven[seat] for seat in sides.opponents(result.seat, len(proven), teams=pot.teams)):
            skill = ratings.among_newcomers(before=before[result.seat], after=skill)
        result.rating, result.rating_change = skill.rating, skill.rating - before[result.seat].rating
        career = known.get((result.wallet_id, Standing.ALL_TIME), none_yet)
        for period in periods:
            old = known.get((result.wallet_id, period), none_yet)
            changed.append(
                Standing(
                    user_id=result.wallet_id,
                    period=period,
                    matches=old.matches + 1,
                    wins=old.wins + is_win(pot.ranks, result.seat),
                    gold=old.gold + pot.scores[result.seat] + result.bonus - pot.entry,
                    rating=skill.rating,
                    mu=skill.mu,
                    sigma=skill.sigma,
                    rated_matches=career.matches + 1,
                )
            )
    Standing.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["user", "period"],
        update_fields=["matches", "wins", "gold", "rating", "mu", "sigma", "rated_matches"],
    )


def is_win(ranks: Sequence[int], seat: int) -> bool:
    """A shared first place is a win, unless everybody shares it."""
    return ranks[seat] == 1 < max(ranks)


def _within_the_daily_limit(results: Sequence[Result]) -> list[Result]:
    """There is none against the house's bots alone."""
    user_ids = [result.wallet_id for result in results]
    earlier = Result.objects.filter(wallet__in=user_ids, day=results[0].day, rating__isnull=False)
    met = Counter(each for each in earlier.values_list("wallet", "opponents") if each[1])
    return [result for result in results if met[result.wallet_id, result.opponents] < COUNTED_A_DAY]
