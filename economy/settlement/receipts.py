"""Explains one person's gold and rating in one match."""

from collections.abc import Sequence
from dataclasses import dataclass

from economy.models import Pot, Result, Transfer
from economy.settlement import payouts, settling


@dataclass(frozen=True, slots=True)
class ScoreBreakdown:
    """The score is `share` (pot * weight // all_weights), plus a coin if one was left over."""

    pot: int
    own_points: int
    # For each seat ranked below: its points, and what it adds to the weight.
    beaten: list[tuple[int, int]]
    weight: int
    all_weights: int
    share: int
    spare_coin: int


@dataclass(frozen=True, slots=True)
class Receipt:
    pot: Pot
    result: Result
    score: int
    breakdown: ScoreBreakdown
    bonus: payouts.Bonus
    boosted: bool
    # What the missions that the match completed paid, a moment after it.
    for_missions: Sequence[Transfer]

    @property
    def paid_in(self) -> int:
        return -self.pot.entry

    @property
    def net(self) -> int:
        return self.paid_in + self.score + self.result.bonus + sum(each.amount for each in self.for_missions)

    @property
    def balance(self) -> int | None:
        return self.for_missions[-1].balance if self.for_missions else self.result.balance


def receipt(*, match_id: int, user_id: int, for_missions: Sequence[Transfer] = ()) -> Receipt | None:
    """None unless this person paid for this match and it is settled."""
    result = Result.objects.filter(pot=match_id, wallet=user_id).select_related("pot").first()
    if result is None:
        return None
    pot = result.pot
    return Receipt(
        pot=pot,
        result=result,
        score=pot.scores[result.seat],
        breakdown=_breakdown(pot, result.seat),
        bonus=settling.bonus_due(pot, result),
        boosted=user_id in pot.boosted,
        for_missions=for_missions,
    )


def refund(*, match_id: int, user_id: int) -> int:
    """The entry that this person got back, if the match was void."""
    pot = Pot.objects.filter(pk=match_id, state=Pot.State.REFUNDED).first()
    return pot.entry if pot and user_id in pot.entrants else 0


def _breakdown(pot: Pot, seat: int) -> ScoreBreakdown:
    points = payouts.side_points(points=pot.points, teams=pot.teams)
    margins = payouts.margins(points=pot.points, ranks=pot.ranks, teams=pot.teams, tariff=pot.price.tariff)
    below = [theirs for theirs, rank in zip(points, pot.ranks, strict=True) if rank > pot.ranks[seat]]
    weight, all_weights = sum(margins[seat]), sum(map(sum, margins))
    share = pot.size * weight // all_weights if all_weights else pot.entry
    return ScoreBreakdown(
        pot=pot.size,
        own_points=points[seat],
        beaten=sorted(zip(below, margins[seat], strict=True)),
        weight=weight,
        all_weights=all_weights,
        share=share,
        spare_coin=pot.scores[seat] - share,
    )
