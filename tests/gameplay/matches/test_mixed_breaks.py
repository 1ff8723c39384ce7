"""Moves, pauses, absences and outages in random order, under random rules and clocks."""

from random import Random

import pytest

from bench.harness.people import member
from bench.harness.tables import deal, send, tick
from core import clock as site_clock
from gameplay import engine
from gameplay.engine import Clocks
from gameplay.engine.rules import HOUSE_RULES
from gameplay.engine.turn import MOST_TURNS
from gameplay.matches import store
from gameplay.matches.commit import commit
from gameplay.matches.orders import AWAY, HERE, RESUME, Order
from gameplay.matches.table_view import Lineup, table_view
from gameplay.replay.moments import Replay
from gameplay.table.painter import Painter
from tests.gameplay.matches.test_pace import checked_record, link, restart

BREAKS = {"pause": 3, "resume": 12, "leave": 2, "back": 6, "stand_in": 4, "give_up": 0.3}
MISHAPS = 80


def mishap(match, people, clock, rng):
    snapshot, seat = store.load(match.pk), rng.randrange(people)
    match rng.choices(["move", "break", "link", "time", "outage"], [8, 5, 3, 8, 0.5])[0]:
        case "move":
            moves = engine.legal_moves(snapshot.game, seat, snapshot.step.at)
            if moves:
                send(match, seat, *rng.choice(moves))
        case "break":
            (do,) = rng.choices(list(BREAKS), list(BREAKS.values()))
            send(match, seat, do, target=rng.randrange(people) if do == "stand_in" else None)
        case "link":
            link(match, rng.choice([AWAY, HERE]), seat)
        case "time":
            for _stride in range(rng.randint(1, 4)):
                clock.advance(rng.uniform(0, 4))
                tick()
        case "outage":
            restart(clock, rng.uniform(0, 60))


@pytest.mark.parametrize("seed", range(4))
def test_a_match_comes_through_any_run_of_breaks_and_then_ends_verifies_and_replays(
    pair, clock, caplog, seed
):
    rng, people = Random(seed), [*pair, member("ren")]
    clocks = Clocks.of(
        turn_seconds=rng.choice([0, 10, 30]), match_minutes=rng.choice([0, 4]), untimed=rng.choice([(), (1,)])
    )
    rules = engine.Rules.named(name for name in HOUSE_RULES if rng.random() < 0.5)
    match = deal(*people, rng.choice(["normal", "hard"]), rules=rules, clocks=clocks)
    lineup, painter = Lineup.of(match), Painter("en")

    for _mishap in range(MISHAPS):
        mishap(match, len(people), clock, rng)
        snapshot = store.load(match.pk)
        painter.update(table_view(lineup, snapshot, rng.choice([0, 1, None]), snapshot.stepped_at))

    commit([Order(match.pk, site_clock.now_ms(), None, RESUME)])
    for seat in range(len(people)):
        send(match, seat, "leave")
    for _stride in range(MOST_TURNS):
        if store.load(match.pk).over:
            break
        clock.advance(4)
        tick()

    match.refresh_from_db()
    game, replay = store.load(match.pk).game, Replay(match, pair[0].pk)
    assert [each.message for each in caplog.records if each.levelname == "ERROR"] == []
    assert checked_record(match, pair[0]).hands == game.hands
    assert replay.table(len(replay.steps) - 1).view.counts == tuple(map(len, game.hands))
