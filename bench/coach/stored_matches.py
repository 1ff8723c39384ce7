"""Finished matches that bots played in the arena, stored as if people had sat in the first seats."""

import json
from dataclasses import replace
from random import Random

from django.db import transaction

from accounts.models import User
from bench.coach.trials import record_of
from bench.harness import tables
from bench.harness.people import client_of, member
from gameplay import bots, engine
from gameplay.arena.match import PLAYERS, PlayedStep, Strategy, play
from gameplay.engine import Clocks, Command, Rules, View
from gameplay.engine.commands import DECISIONS
from gameplay.engine.decks import DECKS
from gameplay.engine.legal import cards_left
from gameplay.matches import ending, store
from gameplay.models import Match, Step

NO_CLOCKS = Clocks.of(turn_seconds=0, match_minutes=0)
DAWDLERS_HAND = 8


def _dawdle(view: View, _memory: bots.Memory, rng: Random) -> list[Command]:
    moves, deck = [move for move in view.moves if move.do in DECISIONS], view.rules.deck
    plays = [
        move
        for move in moves
        if move.card and cards_left(deck, view.hand, move.card, move.last) >= DAWDLERS_HAND
    ]
    return [rng.choice(plays) if plays else moves[-1]]


# It never lets its hand get small, so a table of them plays until the turns run out.
DAWDLER = Strategy(_dawdle)


def played(
    seed: int, rules: Rules, seats: int = 4, player: Strategy = PLAYERS["easy"], clocks: Clocks = NO_CLOCKS
) -> list[PlayedStep]:
    return list(play([player] * seats, rules, Random(seed), clocks))


@transaction.atomic
def stored(steps: list[PlayedStep], *people: User) -> Match:
    final: engine.Game = steps[-1].game
    match = tables.deal(
        *people, *["hard"] * (len(final.hands) - len(people)), mode="practice", rules=final.rules
    )
    last = replace(
        store.load(match.pk), game=final, version=len(steps) - 1, step=record_of(steps[-1]), plans=()
    )
    match.steps.all().delete()
    Step.objects.bulk_create(
        Step(match=match, version=version, **record_of(step)._asdict()) for version, step in enumerate(steps)
    )
    Match.objects.filter(pk=match.pk).update(version=last.version)
    ending.finish(last)
    match.refresh_from_db()
    return match


def print_stocked() -> None:
    """For each deck an ordinary match and the longest of several, with who may ask for their reviews."""
    stock: dict[str, list[tuple[int, str | None]]] = {}
    for deck in DECKS.values():
        for seats in (2, deck.most_seats):
            rules = Rules.named(["same_number", "play_on"], deck)
            longest = max((played(seed, rules, seats, DAWDLER) for seed in range(3)), key=len)
            for steps in (played(0, Rules.named([], deck), seats), longest):
                people = [member(f"p{len(stock)}-{seat}") for seat in range(seats)]
                match = stored(steps, *people)
                askers = [(match.pk, client_of(each).session.session_key) for each in people]
                stock[f"{deck.name}, {seats} seats, {len(steps)} steps"] = askers
    print(json.dumps(stock))
