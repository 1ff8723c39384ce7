"""One rating for all three kinds of quick match, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from economy.settlement.payouts import side_of

FIRST_RATING = 1000
POINTS_PER_MU = 40

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        # From mu alone: subtracting sigma would let a newcomer's rating rise on a loss.
        return round(FIRST_RATING + POINTS_PER_MU * (self.mu - _model.mu))


# Half the library's usual doubt: the deal decides so much that players lie close together.
NEWCOMER = Skill(_model.mu, _model.sigma / 2)
# Set from the arena, as docs/bots.md describes.
BOTS = {"easy": Skill(21.9, 1.0), "normal": Skill(25.0, 1.0), "hard": Skill(27.9, 1.0)}


def rate(*, skills: Sequence[Skill], ranks: Sequence[int], teams: bool) -> list[Skill]:
    """Each seat's skill after a match."""
    sides: dict[int, list[int]] = {}
    for seat in range(len(skills)):
        sides.setdefault(side_of(seat, teams=teams), []).append(seat)
    rated = _model.rate(
        [[_model.rating(*skills[seat]) for seat in side] for side in sides.values()],
        ranks=[ranks[side[0]] for side in sides.values()],
    )
    after = {
        seat: Skill(player.mu, player.sigma)
        for side, players in zip(sides.values(), rated, strict=True)
        for seat, player in zip(side, players, strict=True)
    }
    return [after[seat] for seat in range(len(skills))]
