"""Tables for the painter, straight from the engine."""

from dataclasses import replace
from random import Random

from gameplay import engine
from gameplay.matches.snapshot import SeatResult, SeatState, Snapshot, StepRecord
from gameplay.matches.table_view import Lineup, Player, TableView, table_view

PLAIN = engine.Rules()


def lineup(seats: int, stem: str = "Player ") -> Lineup:
    players = tuple(Player(f"{stem}{seat}", "fox", False, "", seat + 1) for seat in range(seats))
    return Lineup(1, "classic", True, "ab" * 32, players)


def random_match(seed: int, seats: int = 4, rules: engine.Rules = PLAIN) -> list[Snapshot]:
    """Every snapshot of a match in which seats play a card when they can, and now and then shout."""
    rng = Random(seed)
    game, events = engine.deal(seed=rng.randbytes(32), seats=seats, rules=rules, clocks=engine.Clocks())
    snapshots: list[Snapshot] = []
    while True:
        step = StepRecord(game.now, None, None, events)
        snapshots.append(
            Snapshot(1, len(snapshots), "classic", game, (SeatState(),) * seats, step, 0, game.now)
        )
        if game.over:
            result = tuple(SeatResult(each.rank, each.points) for each in engine.placings(game))
            return [*snapshots[:-1], replace(snapshots[-1], result=result)]
        game, events = _next_step(game, rng)


def seen(snapshot: Snapshot, seat: int | None, players: Lineup | None = None) -> TableView:
    return table_view(players or lineup(len(snapshot.seat_states)), snapshot, seat, snapshot.game.now)


def _next_step(game: engine.Game, rng: Random) -> engine.Outcome:
    at, anyone = game.now + 1500, rng.randrange(len(game.hands))
    if at >= game.deadline or rng.random() < 0.02:
        return engine.expire(game)
    if shouts := [move for move in engine.legal_moves(game, anyone, at) if move.do in ("uno", "catch")]:
        return engine.apply(game, anyone, shouts[0], at)
    moves = engine.legal_moves(game, game.turn, at)
    plays = [move for move in moves if move.do == "play"]
    return engine.apply(game, game.turn, rng.choice(plays or moves), at)
