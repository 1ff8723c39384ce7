"""The end of a paid match: pays the pot and the bonuses, and counts it, in one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from economy import days, sides
from economy.ledger import books
from economy.models import Kind, Pot, Result, Transfer
from economy.rankings import standings
from economy.settlement import payouts


@dataclass(frozen=True, slots=True)
class SeatOutcome:
    user_id: int | None
    bot_level: str | None
    rank: int
    points: int
    # True for both partners.
    went_out: bool
    # Challenges that went this seat's way, plus its catches.
    good_calls: int
    mostly_autopilot: bool


@dataclass(frozen=True, slots=True)
class Payout:
    score: int
    bonus: int


@transaction.atomic
def settle(*, match_id: int, teams: bool, seats: Sequence[SeatOutcome]) -> list[Payout]:
    """Returns the payouts by seat. Called again, it returns the same ones and moves nothing."""
    pot = Pot.objects.select_for_update().get(pk=match_id)
    if pot.state == Pot.State.SETTLED:
        return _payouts(pot, list(pot.results.all()))
    _require_same_match(pot, seats)
    pot.state, pot.teams = Pot.State.SETTLED, teams
    pot.points, pot.ranks = [seat.points for seat in seats], [seat.rank for seat in seats]
    pot.scores = payouts.scores(points=pot.points, ranks=pot.ranks, teams=teams, price=pot.price)
    pot.save(update_fields=["state", "teams", "points", "ranks", "scores"])

    results = _results(pot, seats)
    books.post(transfers_due(pot, results))
    for result in results:
        result.balance = result.wallet.balance
    if pot.public and results:
        levels = [seat.bot_level if seat.user_id is None else None for seat in seats]
        standings.count_match(pot=pot, results=results, bot_levels=levels)
    Result.objects.bulk_create(results)
    return _payouts(pot, results)


def bonus_due(pot: Pot, result: Result) -> payouts.Bonus:
    if not pot.public or result.mostly_autopilot:
        return payouts.Bonus()
    return payouts.bonus(
        score=pot.scores[result.seat],
        went_out=result.went_out,
        good_calls=result.good_calls,
        boosted=result.wallet_id in pot.boosted,
        tariff=pot.price.tariff,
    )


def transfers_due(pot: Pot, results: Sequence[Result]) -> list[Transfer]:
    transfers = []
    for result in results:
        bonus = bonus_due(pot, result)
        amounts = {
            Kind.SCORE: pot.scores[result.seat],
            Kind.GOING_OUT: bonus.going_out,
            Kind.GOOD_CALLS: bonus.good_calls,
            Kind.BOOST: bonus.boost,
        }
        transfers += [
            books.match_transfer(pot=pot, wallet=result.wallet, kind=kind, amount=amount)
            for kind, amount in amounts.items()
            # A score of nothing keeps its line, so that the history shows how every match ended.
            if amount or kind == Kind.SCORE
        ]
    if rest := sum(pot.scores) - sum(pot.scores[result.seat] for result in results):
        transfers.append(books.match_transfer(pot=pot, wallet=None, kind=Kind.SCORE, amount=rest))
    return transfers


def _require_same_match(pot: Pot, seats: Sequence[SeatOutcome]) -> None:
    if pot.state != Pot.State.OPEN:
        raise ValueError(f"Match {pot.pk} was refunded and cannot be settled")
    strangers = {seat.user_id for seat in seats} - {None, *pot.entrants}
    if strangers or len(seats) != len(pot.entrants):
        raise ValueError(f"Match {pot.pk} did not end with the seats that it was entered with")


def _results(pot: Pot, seats: Sequence[SeatOutcome]) -> list[Result]:
    wallets = books.lock(pot.entrants)
    today = days.today()
    results = [
        Result(
            pot=pot,
            wallet=wallets[seat.user_id],
            seat=number,
            went_out=seat.went_out,
            good_calls=seat.good_calls,
            mostly_autopilot=seat.mostly_autopilot,
            day=today,
            opponents=_opponents(seats, number, teams=pot.teams),
        )
        for number, seat in enumerate(seats)
        if seat.user_id in wallets
    ]
    for result in results:
        result.bonus = bonus_due(pot, result).total
    return results


def _opponents(seats: Sequence[SeatOutcome], own: int, *, teams: bool) -> str:
    others = (seats[number] for number in sides.opponents(own, len(seats), teams=teams))
    return ",".join(map(str, sorted(seat.user_id for seat in others if seat.user_id is not None)))


def _payouts(pot: Pot, results: Sequence[Result]) -> list[Payout]:
    bonuses = {result.seat: result.bonus for result in results}
    return [Payout(score, bonuses.get(seat, 0)) for seat, score in enumerate(pot.scores)]
