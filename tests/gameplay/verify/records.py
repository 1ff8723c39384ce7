"""Match files to check."""

import json
from functools import cache
from random import Random

from economy import tariffs
from economy.settlement import payouts
from gameplay import engine, records, verify
from gameplay.arena.match import PLAYERS, play
from gameplay.engine import Clocks, Rules, shuffle


class Recorder:
    """Stores steps as a live match does."""

    def __init__(self):
        self.steps = []

    def add(self, game, events, *, at=None, seat=None, command=None):
        self.game = game
        at = game.now if at is None else at
        self.steps.append(
            {"version": len(self.steps), "at": at, "seat": seat, "command": command, "events": events}
        )

    def expire(self):
        self.add(*engine.expire(self.game))

    def file(self, mode="room", for_gold=True):
        game = self.game
        ranks, points, _went_out = zip(*engine.placings(game), strict=True)
        scores = payouts.scores(
            points=points, ranks=ranks, teams=game.rules.teams, price=tariffs.current_price()
        )
        built = records.build(
            match_id=7,
            mode=mode,
            price=tariffs.Price(18 * for_gold, tariffs.current()),
            game=game,
            seed_hash=shuffle.seed_hash(game.seed),
            seats=[(f"민아 {seat}", seat > 0) for seat in range(len(ranks))],
            steps=self.steps,
            result=zip(ranks, points, [score * for_gold for score in scores], strict=True),
        )
        return json.dumps(built, ensure_ascii=False).encode()


def dealt(seats=2):
    recorder = Recorder()
    recorder.add(*engine.deal(seed=bytes(32), seats=seats, rules=Rules(), clocks=Clocks()))
    return recorder


@cache
def played(seats, rules, number=0):
    recorder = Recorder()
    for step in play([PLAYERS["easy"]] * seats, rules, Random(number)):
        recorder.add(
            step.game, step.events, at=step.at, seat=step.seat, command=step.command and step.command.dump()
        )
    return recorder.file()


@cache
def interrupted():
    """A practice match with every kind of step: a move, time-outs, notes, an outage and a leaver."""
    recorder = dealt()
    seat = recorder.game.turn
    move = engine.legal_moves(recorder.game, seat, 900)[0]
    recorder.add(*engine.apply(recorder.game, seat, move, 900), seat=seat, command=move.dump())
    recorder.expire()
    recorder.add(recorder.game, [{"kind": "autopilot", "seat": 0}])
    recorder.add(recorder.game, [{"kind": "back", "seat": 0}], at=15_000, seat=0, command={"do": "back"})
    game, events = engine.restart_decision(recorder.game)
    recorder.add(game, [{"kind": "resumed"}, *events])
    game, events = engine.abandon(game, 12_000)
    recorder.add(game, [{"kind": "left", "seat": 0}, *events], seat=0, command={"do": "leave"})
    return recorder.file("practice", for_gold=False)


def verified(data):
    return verify.check(verify.read(data))


def resealed(altered):
    """As a forger would leave it, with a checksum that fits."""
    return json.dumps(altered | {"checksum": records.checksum(altered)}).encode()


def places(value, path=()):
    """The path to everything in a record."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in inside:
        yield (*path, key), inner
        yield from places(inner, (*path, key))


def with_value(data, path, value):
    holder = altered = json.loads(data)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return altered
