"""A quick match among bots, and what it would pay them."""

from collections import Counter
from functools import partial
from random import Random

from economy.settlement import payouts
from economy.tariffs import Price
from gameplay import bots, engine
from gameplay.arena.match import PLAYERS, Strategy, play
from gameplay.deeds import reading
from gameplay.matches import seat_states
from gameplay.matches.snapshot import SeatResult, SeatState, Snapshot, StepRecord
from gameplay.modes import MODES


class BotMatch:
    """The first `people` seats are played by the bot `person`, and the rest by `house`."""

    def __init__(self, mode: str, *, people: int, person: str, house: str, rng: Random) -> None:
        self.mode, self.people = MODES[mode], people
        house_seats = (self.mode.seats or 0) - people
        levels = [person] * people + [house] * house_seats
        played = list(play(list(map(_playing_for_gold, levels)), self.mode.rules, rng))
        self.game = played[-1].game
        self.steps = [
            StepRecord(each.at, each.seat, each.command and each.command._asdict(), each.events)
            for each in played
        ]
        self.seat_states = (SeatState(),) * people + (SeatState(house),) * house_seats
        for step in self.steps:
            self.seat_states = seat_states.tallied(self.seat_states, step)
        self.placings = engine.placings(self.game)

    def gain(self, price: Price, *, boosted: bool = False) -> int:
        """Of the people together."""
        ranks, points, went_out = zip(*self.placings, strict=True)
        scores = payouts.scores(points=points, ranks=ranks, teams=self.mode.rules.teams, price=price)
        bonuses = (
            payouts.bonus(
                score=scores[seat],
                went_out=went_out[seat],
                good_calls=self.seat_states[seat].good_calls,
                boosted=boosted,
                tariff=price.tariff,
            )
            for seat in range(self.people)
        )
        return sum(scores[: self.people]) + sum(each.total for each in bonuses) - self.people * price.entry

    def deeds(self) -> Counter[str]:
        """Of the first seat."""
        result = tuple(SeatResult(each.rank, each.points) for each in self.placings)
        final = Snapshot(
            0,
            len(self.steps),
            self.mode.name,
            self.game,
            self.seat_states,
            self.steps[-1],
            0,
            0,
            result=result,
        )
        return reading.by_seat(final, self.steps)[0]


def _playing_for_gold(name: str) -> Strategy:
    if name not in bots.LEVELS:
        return PLAYERS[name]
    return PLAYERS[name]._replace(choose=partial(bots.choose, name, for_a_pot=True))
