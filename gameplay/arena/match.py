"""One match among bots, at a fixed pace."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from gameplay import bots, engine
from gameplay.arena.jumps import Jumps
from gameplay.bots.levels import with_call
from gameplay.bots.policy import options
from gameplay.engine import Clocks, Command, Event, Game, Rules, View
from gameplay.engine.shuffle import SEED_BYTES

DECISION_MS = 2000
ORDINARY_CLOCKS = Clocks()


class Strategy(NamedTuple):
    choose: Callable[[View, bots.Memory, Random], list[Command]]
    catch_delay: Callable[[Random], int | None] = lambda _rng: None
    jump_delay: Callable[[Random], int | None] = lambda _rng: None
    remembers: bool = False


class PlayedStep(NamedTuple):
    at: int
    seat: int | None
    command: Command | None
    events: list[Event]
    game: Game  # as the step left it


def _choose_at_random(view: View, _memory: bots.Memory, rng: Random) -> list[Command]:
    moves = options(view)
    ways = {card: [move for move in moves if move.card == card] for card in view.hand}
    if playable := [card for card in view.hand if ways[card]]:
        return with_call(rng.choice(ways[view.drawn or rng.choice(playable)]), view)
    return [next(move for move in moves if move.do in ("draw", "accept"))]


PLAYERS = {"random": Strategy(_choose_at_random)} | {
    level: Strategy(partial(bots.choose, level), habits.catch.delay, habits.jump.delay, habits.remembers)
    for level, habits in bots.LEVELS.items()
}


def play(
    players: Sequence[Strategy], rules: Rules, rng: Random, clocks: Clocks = ORDINARY_CLOCKS
) -> Iterator[PlayedStep]:
    """Every step, from the deal to the end."""
    seats = range(len(players))
    game, events = engine.deal(seed=rng.randbytes(SEED_BYTES), seats=len(seats), rules=rules, clocks=clocks)
    memories = [bots.Memory(seats=len(seats), you=seat, rules=rules) for seat in seats]
    watchers = [seat for seat in seats if players[seat].remembers]
    catches: list[tuple[int, int, Command]] = []  # when, who, whom
    jumps = Jumps([player.jump_delay for player in players], rng)

    def witnessed(step: PlayedStep) -> PlayedStep:
        for event in step.events:
            for seat in watchers:
                memories[seat].observe(engine.redact(event, rules.side_of(seat)))
            if event["kind"] == "exposed":
                catches.extend(_planned_catches(players, event["seat"], step.at, rng))
                catches.sort()
        jumps.follow(step.game, step.events)
        return step

    yield witnessed(PlayedStep(0, None, None, events, game))
    next_decision = DECISION_MS
    while not game.over:
        at, seat = jumps.first_before(next_decision) or (next_decision, game.turn)
        if catches and catches[0][0] < min(at, game.deadline):
            at, seat, catch = catches.pop(0)
            commands = [catch] if catch in engine.legal_moves(game, seat, at) else []
        elif at < game.deadline:
            commands = players[seat].choose(engine.view_for(game, seat, at), memories[seat], rng)
            next_decision = at + DECISION_MS
        else:
            game, events = engine.expire(game)
            yield witnessed(PlayedStep(game.now, None, None, events, game))
            continue
        for command in commands:
            game, events = engine.apply(game, seat, command, at)
            yield witnessed(PlayedStep(at, seat, command, events, game))


def final_game(
    players: Sequence[Strategy], rules: Rules, rng: Random, clocks: Clocks = ORDINARY_CLOCKS
) -> Game:
    *_earlier, last = play(players, rules, rng, clocks)
    return last.game


def _planned_catches(
    players: Sequence[Strategy], exposed: int, since: int, rng: Random
) -> Iterator[tuple[int, int, Command]]:
    for seat, player in enumerate(players):
        if (delay := player.catch_delay(rng)) is not None:
            yield since + delay, seat, Command("catch", target=exposed)
