"""The rooms that play through the drill."""

from bench.drill.run import RoomPlan
from bench.drill.series import SeriesPlan
from bench.drill.tournaments import TournamentPlan
from bench.drill.witness import Contest

WILD = SeriesPlan({"preset": "wild"}, bots=1)
NO_CLOCKS = SeriesPlan({"turn_seconds": 0, "match_minutes": 0}, first_break_between_hands=True)
SERIES = (
    WILD,
    NO_CLOCKS,
    WILD._replace(people=4, bots=0, asks_for_hands=False),
    SeriesPlan({"preset": "family"}, people=3, bots=1, asks_for_hands=False),
)
TOURNAMENTS = (
    TournamentPlan(Contest("knockout", table_size=4), {}, people=8, bots=2),
    TournamentPlan(Contest("rounds", table_size=3), {"preset": "wild"}, people=7, bots=1),
)
SMALL_KNOCKOUT = TournamentPlan(
    Contest("knockout", table_size=2),
    {"turn_seconds": 0},
    people=3,
    bots=1,
    voids_a_table=False,
    plays_one_to_the_end=False,
)

ROOMS: tuple[RoomPlan, ...] = (*SERIES, *TOURNAMENTS)
SHORT_ROOMS: tuple[RoomPlan, ...] = (WILD, NO_CLOCKS, SMALL_KNOCKOUT)
