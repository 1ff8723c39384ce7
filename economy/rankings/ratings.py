"""One rating for every kind of quick match, by openskill's Plackett-Luce model."""

from collections.abc import Iterator, Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from economy.sides import side_of

FIRST_RATING = 1000
POINTS_PER_MU = 40
HIGHEST_AMONG_NEWCOMERS = 1049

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
# Set from the arena, as docs/developers/tuning-bots.md describes.
BOTS = {"easy": Skill(21.9, 1.0), "normal": Skill(25.0, 1.0), "hard": Skill(27.9, 1.0)}


def rate(*, skills: Sequence[Skill], ranks: Sequence[int], teams: bool) -> list[Skill]:
    """Each seat's skill after a match. Seats that are level get the mean over every way to part them."""
    sides = sorted({side_of(seat, teams=teams) for seat in range(len(skills))})
    side_ranks = [ranks[side[0]] for side in sides]
    # The library's own way with a tie gives joint winners no more than the third gets.
    outcomes = [_rate_in_order(skills, sides, order) for order in _tie_breaks(side_ranks)]
    return [
        Skill(fmean(each[seat].mu for each in outcomes), fmean(each[seat].sigma for each in outcomes))
        for seat in range(len(skills))
    ]


def among_newcomers(*, before: Skill, after: Skill) -> Skill:
    """Accounts that were made to lose lift nobody into a higher league. A loss to them counts in full."""
    cap = _model.mu + (HIGHEST_AMONG_NEWCOMERS - FIRST_RATING) / POINTS_PER_MU
    return after._replace(mu=min(after.mu, max(before.mu, cap)))


def _tie_breaks(ranks: Sequence[int]) -> Iterator[list[int]]:
    """Every order of finishing, best first, that these ranks allow."""
    level = [[side for side, own in enumerate(ranks) if own == rank] for rank in sorted(set(ranks))]
    return (list(chain(*groups)) for groups in product(*map(permutations, level)))


def _rate_in_order(
    skills: Sequence[Skill], sides: list[tuple[int, ...]], order: list[int]
) -> dict[int, Skill]:
    best_first = [sides[side] for side in order]
    rated = _model.rate([[_model.rating(*skills[seat]) for seat in side] for side in best_first])
    return {
        seat: Skill(player.mu, player.sigma)
        for seat, player in zip(chain(*best_first), chain(*rated), strict=True)
    }
