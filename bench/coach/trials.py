"""Plays a match, has it reviewed, and plays each of its moments on with both moves."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bench.coach import redeals
from gameplay import bots, engine
from gameplay.arena.match import DECISION_MS, PLAYERS, PlayedStep, Strategy, play
from gameplay.bots.levels import with_call
from gameplay.coach import judging
from gameplay.engine import HOUSE_RULES, Command, Event, Game, Rules
from gameplay.engine.cards import Deck
from gameplay.engine.state import TEAM_SEATS
from gameplay.matches.snapshot import StepRecord
from gameplay.presets import of_deck

STRENGTHS = ("random", "easy", "normal")
RIVALS = ("easy", "normal", "normal", "hard")
SEATS = (2, 2, 3, 4, 4, 4)
YOU = 0


class Tried(NamedTuple):
    """A moment, and the share of its redeals that each move won."""

    fact: str
    margin: float
    played: float
    advised: float


class Trial(NamedTuple):
    strength: str
    table: str
    moments: list[Tried]


def run(deck: Deck, seed: str, number: int, *, deals: int, least: float, keep_hands: bool) -> Trial:
    rng = Random(f"coach:{seed}:{deck.name}:{number}")
    strength, seats = STRENGTHS[number % len(STRENGTHS)], rng.choice(SEATS)
    rules = _some_rules(deck, seats, rng)
    players = [PLAYERS[name] for name in (strength, *rng.choices(RIVALS, k=seats - 1))]
    steps = list(play(players, rules, rng, of_deck(deck)[0].clocks))
    tried = []
    for moment in judging.review(steps[-1].game, map(record_of, steps), YOU, least=least).moments:
        past = [event for step in steps[: moment.version + 1] for event in step.events]
        game, wins = steps[moment.version].game, [0.0, 0.0]
        memory = _memory(game, YOU, past)
        moves = [with_call(moment.played, moment.view), with_call(moment.advised, moment.view)]
        if moment.why.fact == "no_call":
            moves = [[moment.played], moves[0]]
        for _deal in range(deals):
            dealt = redeals.of_the_pile(game, rng) if keep_hands else redeals.of_all_unseen(game, memory, rng)
            for which, commands in enumerate(moves):
                wins[which] += _wins(dealt, commands, moment.view.now, players, past) / deals
        tried.append(Tried(moment.why.fact, moment.margin, *wins))
    table = "2v2" if rules.teams else "plain" if rules == Rules.named([], deck) else "house rules"
    return Trial(strength, table, tried)


def record_of(step: PlayedStep) -> StepRecord:
    return StepRecord(step.at, step.seat, step.command.dump() if step.command else None, step.events)


def _some_rules(deck: Deck, seats: int, rng: Random) -> Rules:
    share = 0.3 if rng.random() < 0.3 else 0
    names = [name for name in HOUSE_RULES if rng.random() < share]
    if seats == TEAM_SEATS and "play_on" not in names and rng.random() < 0.3:
        names.append("teams")
    return Rules.named([name for name in names if name not in deck.never], deck)


def _memory(game: Game, seat: int, past: list[Event]) -> bots.Memory:
    view = engine.view_for(game, seat, game.now)
    open_seats = view.open_seats
    return bots.Memory.of(view, [engine.redact(event, open_seats) for event in past])


def _wins(game: Game, first: list[Command], at: int, players: Sequence[Strategy], past: list[Event]) -> float:
    """The same players play on, and nobody jumps in. A win is the best place that was still to be had."""
    rng, best = Random(game.seed), len(game.went_out) + 1
    memories = {seat: _memory(game, seat, past) for seat, each in enumerate(players) if each.remembers}
    nothing = bots.Memory(seats=len(players), you=None, rules=game.rules)
    moves = [(YOU, command) for command in first]
    while not game.over and len(game.went_out) < best:
        if at >= game.deadline:
            game, events = engine.expire(game)
        else:
            if not moves:
                view, memory = engine.view_for(game, game.turn, at), memories.get(game.turn, nothing)
                moves = [(game.turn, each) for each in players[game.turn].choose(view, memory, rng)]
            seat, command = moves.pop(0)
            game, events = engine.apply(game, seat, command, at)
            if {"kind": "exposed", "seat": seat} in events:
                moves = _catch(game, seat, players, rng)
            at += 0 if moves else DECISION_MS
        for seat, memory in memories.items():
            for event in events:
                memory.observe(engine.redact(event, game.rules.side_of(seat)))
    firsts = [each.rank == best for each in engine.placings(game)]
    return firsts[YOU] * len(game.rules.side_of(YOU)) / sum(firsts)


def _catch(game: Game, exposed: int, players: Sequence[Strategy], rng: Random) -> list[tuple[int, Command]]:
    catch = Command("catch", target=exposed)
    return [
        (seat, catch)
        for seat, player in enumerate(players)
        if catch in engine.legal_moves(game, seat, game.now) and player.catch_delay(rng) is not None
    ][:1]
