"""The rooms that play through the drill."""

from bench.drill.run import RoomPlan
from bench.drill.series import SeriesPlan
from bench.drill.tournaments import TournamentPlan
from bench.drill.witness import Contest

WILD = SeriesPlan({"preset": "wild"}, bots=1)
NO_CLOCKS = SeriesPlan({"turn_seconds": 0, "match_minutes": 0}, first_break_between_hands=True)
FLIP_WITH_NO_CLOCKS = NO_CLOCKS._replace(settings={"deck": "flip", **NO_CLOCKS.settings})
SERIES = (
    WILD,
    NO_CLOCKS,
    WILD._replace(people=4, bots=0, asks_for_hands=False),
    SeriesPlan({"preset": "family"}, people=3, bots=1, asks_for_hands=False),
    SeriesPlan({"preset": "flip"}, bots=1),
    SeriesPlan({"preset": "no_mercy"}, people=3, bots=1),
)
TOURNAMENTS = (
    TournamentPlan(Contest("knockout", table_size=4), {}, people=8, bots=2),
    TournamentPlan(Contest("rounds", table_size=3), {"preset": "wild"}, people=7, bots=1),
    TournamentPlan(Contest("rounds", table_size=4), {"preset": "flip", "play_on": "on"}, people=7, bots=1),
)
SMALL_KNOCKOUT = TournamentPlan(
    Contest("knockout", table_size=3),
    {"deck": "no_mercy", "play_on": "on", "turn_seconds": 0},
    people=5,
    bots=1,
    voids_a_table=False,
    plays_one_to_the_end=False,
)

ROOMS: tuple[RoomPlan, ...] = (*SERIES, *TOURNAMENTS)
SHORT_ROOMS: tuple[RoomPlan, ...] = (WILD, FLIP_WITH_NO_CLOCKS, SMALL_KNOCKOUT)
