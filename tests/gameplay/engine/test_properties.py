"""Whole games of random legal and illegal commands, under mixes of every declared house rule."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations, cycle
from random import Random

import pytest

from gameplay import engine
from gameplay.engine import Command
from gameplay.engine.commands import DECISIONS
from gameplay.engine.rules import cards_in_play
from gameplay.engine.turn import MOST_TURNS

EVERY = sorted(engine.HOUSE_RULES)
SEATINGS = [(2, False), (3, False), (4, True), (10, False)]
CLOCKS = [
    engine.Clocks(),
    engine.Clocks.of(turn_seconds=0, match_minutes=4),
    engine.Clocks.of(turn_seconds=10, match_minutes=0, untimed=(1,)),
]


def tables():
    """None and all at every seating; then each alone, each left out, and mixes drawn by lot."""
    rng = Random(0)
    mixes = [mix for mix in ([], EVERY) for _seating in SEATINGS]
    mixes += [mix for name in EVERY for mix in ([name], [other for other in EVERY if other != name])]
    mixes += [rng.sample(EVERY, rng.randint(2, len(EVERY) - 2)) for _ in range(40)]
    for mix, (seats, teams), clocks in zip(mixes, cycle(SEATINGS), cycle(CLOCKS)):
        yield engine.Rules.named(mix)._replace(teams=teams), seats, clocks


TABLES = list(tables())


def test_every_two_rules_meet_at_some_table_with_and_without_each_other():
    for one, other in combinations(EVERY, 2):
        assert len({(getattr(rules, one), getattr(rules, other)) for rules, *_ in TABLES}) == 4


@pytest.fixture(scope="module", params=range(len(TABLES)))
def outcomes(request):
    (rules, seats, clocks), rng = TABLES[request.param], Random(request.param)
    seen = [engine.deal(seed=rng.randbytes(32), seats=seats, rules=rules, clocks=clocks)]
    while not (game := seen[-1].game).over:
        assert len(seen) < 10 * MOST_TURNS, "the match does not end"
        now = game.now + rng.choice([300, 900, 2500, 2500, 12_000 * (rng.random() < 0.2)])
        choices = [(seat, move) for seat in range(seats) for move in engine.legal_moves(game, seat, now)]
        # Left to chance alone, the hands only grow.
        plays = [(seat, move._replace(uno=rng.random() < 0.5)) for seat, move in choices if move.card]
        choice = rng.choice(plays if plays and rng.random() < 0.7 else choices)
        seen.append(engine.expire(game) if now >= game.deadline else engine.apply(game, *choice, now))
    return seen


def test_no_card_is_lost_or_gained(outcomes):
    for game, _ in outcomes:
        assert Counter(sum(game.hands, game.draw_pile + game.discards)) == Counter(cards_in_play(game.rules))


def test_every_match_ends_within_its_clock(outcomes):
    assert outcomes[-1].game.over
    assert all(game.now <= game.deadline <= game.clocks.match for game, _ in outcomes)


def test_the_seat_on_turn_has_a_decision_and_is_never_asked_merely_to_accept(outcomes):
    for game, _ in outcomes[:-1]:
        kinds = DECISIONS & {move.do for move in engine.legal_moves(game, game.turn, game.now)}
        assert kinds not in (set(), {"accept"})


def test_a_stored_state_loads_to_the_same_state(outcomes):
    for game, _ in outcomes:
        assert engine.Game.load(json.loads(json.dumps(game.dump()))) == game


def test_a_command_is_accepted_exactly_when_listed_and_no_command_alters_the_old_state(outcomes):
    for game, _ in outcomes[:: max(3, len(outcomes) // 40)]:
        before = json.dumps(game.dump())
        for seat in {game.turn, game.seat_after(game.turn), *game.exposures, *holders_of_the_top(game)}:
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


def holders_of_the_top(game):
    return [seat for seat, hand in enumerate(game.hands) if game.top in hand]


def candidates(game, seat):
    targets = range(-1, len(game.hands) + 1)
    yield from map(Command, ("draw", "keep", "accept", "challenge", "uno", "catch"))
    yield from (Command("catch", target=target) for target in targets)
    for card in {*game.hands[seat], "wild", "red-7"}:
        yield from (Command("play", card, color) for color in (None, *game.rules.deck.suits))
        lasts = (
            None,
            "wild",
            *(
                each
                for each in game.hands[seat]
                if game.rules.deck.face_of[each] == game.rules.deck.face_of[card]
            ),
        )
        yield from (Command("play", card, target=target, last=last) for target in targets for last in lasts)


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
        challengeable=game.challengeable and game.challengeable._replace(bluff=not game.challengeable.bluff),
    )


def test_a_redacted_event_names_only_cards_that_are_face_up_or_the_viewers_own(outcomes):
    for game, events in outcomes:
        for event in events:
            seen = engine.redact(event, [0])
            assert "hands" not in seen
            if "cards" in seen and not (event["kind"] == "drew" and event["seat"] == 0):
                assert seen["cards"] == game.discards
