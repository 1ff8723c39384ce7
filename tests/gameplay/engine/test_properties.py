"""Whole games of random legal and illegal commands, under mixes of every declared house rule."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from gameplay import engine
from gameplay.engine import Command
from gameplay.engine.cards import COLORS, DECK

EVERY = frozenset(engine.HOUSE_RULES)
# None and all, each alone and each left out.
MIXES = {mix for some in ((), *zip(EVERY)) for mix in (frozenset(some), EVERY.difference(some))}
TABLES = [
    (engine.Rules.named(mix)._replace(teams=teams), seats)
    for mix in sorted(map(sorted, MIXES))
    for seats, teams in [(2, False), (3, False), (4, True), (10, False)]
]


@pytest.fixture(
    scope="module", params=range(len(TABLES)), ids=lambda n: f"{TABLES[n][1]}{TABLES[n][0].names}"
)
def outcomes(request):
    (rules, seats), rng = TABLES[request.param], Random(request.param)
    seen = []
    for _game in range(2):
        seen.append(engine.deal(seed=rng.randbytes(32), seats=seats, rules=rules, clocks=engine.Clocks()))
        while not (game := seen[-1].game).over:
            now = game.now + rng.choice([300, 900, 2500, 2500, 12_000 * (rng.random() < 0.2)])
            choices = [(seat, move) for seat in range(seats) for move in engine.legal_moves(game, seat, now)]
            seen.append(
                engine.expire(game) if now >= game.deadline else engine.apply(game, *rng.choice(choices), now)
            )
    return seen


def test_there_are_always_108_cards(outcomes):
    for game, _ in outcomes:
        assert Counter(sum(game.hands, game.draw_pile + game.discards)) == Counter(DECK)


def test_every_match_ends_by_its_clock(outcomes):
    assert sum(game.over for game, _ in outcomes) == 2
    assert all(game.now <= game.deadline <= 240_000 for game, _ in outcomes)


def test_a_stored_state_loads_to_the_same_state(outcomes):
    for game, _ in outcomes:
        assert engine.Game.load(json.loads(json.dumps(game.dump()))) == game


def test_a_command_is_accepted_exactly_when_listed_and_no_command_alters_the_old_state(outcomes):
    for game, _ in outcomes[::3]:
        before = json.dumps(game.dump())
        for seat in {game.turn, game.seat_after(game.turn), *game.exposures}:
            accepted = set()
            for command in candidates(game, seat):
                try:
                    after = engine.apply(game, seat, command, game.now)
                except engine.Illegal:
                    continue
                # A repeated call is tolerated, but does nothing.
                if after.events:
                    accepted.add(engine.checked(game, seat, command, game.now))
                else:
                    assert (command.do, after.game) == ("uno", game)
            listed = engine.legal_moves(game, seat, game.now)
            assert accepted == set(listed)
            assert all(engine.checked(game, seat, move, game.now) == move for move in listed)
        assert json.dumps(game.dump()) == before


def candidates(game, seat):
    targets = range(-1, len(game.hands) + 1)
    yield from map(Command, ("draw", "keep", "accept", "challenge", "uno", "catch"))
    yield from (Command("catch", target=target) for target in targets)
    for card in {*game.hands[seat], "wild", "red-7"}:
        yield from (Command("play", card, color) for color in (None, *COLORS))
        yield from (Command("play", card, target=target) for target in targets)


def test_no_view_depends_on_a_card_that_its_seat_may_not_see(outcomes):
    for game, _ in outcomes:
        if not game.over:
            for seat in (None, game.turn, game.seat_after(game.turn)):
                disguised = with_other_secrets(game, seat)
                assert engine.view_for(disguised, seat, game.now) == engine.view_for(game, seat, game.now)


def with_other_secrets(game, seat):
    shown = {seat, seat ^ 2} if game.rules.teams and seat is not None else {seat}
    return replace(
        game,
        seed=bytes(32),
        hands=[hand if other in shown else ["wild"] * len(hand) for other, hand in enumerate(game.hands)],
        draw_pile=["wild"] * len(game.draw_pile),
        drawn=game.drawn if seat == game.turn else "wild",
        draw_four=game.draw_four and game.draw_four._replace(bluff=not game.draw_four.bluff),
    )


def test_a_redacted_event_names_only_cards_that_are_face_up_or_the_viewers_own(outcomes):
    for game, events in outcomes:
        for event in events:
            seen = engine.redact(event, [0])
            assert "hands" not in seen
            if "cards" in seen and not (event["kind"] == "drew" and event["seat"] == 0):
                assert seen["cards"] == game.discards
