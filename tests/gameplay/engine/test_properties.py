"""Whole games of random legal and illegal commands, with each deck and the rules that go with it."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations, cycle
from random import Random

import pytest

from gameplay import engine
from gameplay.engine import Command, Phase, history
from gameplay.engine.cards import TwoFaced, two_faced, written
from gameplay.engine.commands import DECISIONS
from gameplay.engine.decks import DECKS
from gameplay.engine.rules import cards_in_play
from gameplay.engine.turn import MOST_TURNS

SEATINGS = [(2, False), (3, False), (4, True), (10, False)]
CLOCKS = [
    engine.Clocks(),
    engine.Clocks.of(turn_seconds=0, match_minutes=4),
    engine.Clocks.of(turn_seconds=10, match_minutes=0, untimed=(1,)),
]


def rules_for(deck):
    return sorted(set(engine.HOUSE_RULES) - {*deck.always, *deck.never})


def tables(deck):
    """None and all at every seating; then each alone, each left out, and mixes drawn by lot."""
    rng, every = Random(0), rules_for(deck)
    mixes = [mix for mix in ([], every) for _seating in SEATINGS]
    mixes += [mix for name in every for mix in ([name], [other for other in every if other != name])]
    mixes += [rng.sample(every, rng.randint(2, len(every) - 2)) for _ in range(12)]
    for mix, (seats, teams), clocks in zip(mixes, cycle(SEATINGS), cycle(CLOCKS)):
        teams &= "play_on" not in mix and "teams" not in deck.never
        yield engine.Rules.named(mix, deck)._replace(teams=teams), min(seats, deck.most_seats), clocks


TABLES = [table for deck in DECKS.values() for table in tables(deck)]


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_every_two_rules_meet_at_some_table_with_and_without_each_other(deck):
    for one, other in combinations(rules_for(deck), 2):
        assert len({(getattr(rules, one), getattr(rules, other)) for rules, *_ in tables(deck)}) == 4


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


def every_card(game):
    return sum(game.hands, game.draw_pile + game.discards)


def test_no_card_is_lost_or_gained(outcomes):
    first = outcomes[0].game
    deck, pairs = first.rules.deck, Counter(map(faces_of, every_card(first)))
    for game, _ in outcomes:
        up = deck.sides.index(deck.side_with(game.color))
        assert Counter(every_card(game)) == Counter(cards_in_play(game.rules, up))
        assert Counter(map(faces_of, every_card(game))) == pairs


def faces_of(card):
    return frozenset({str(card), getattr(card, "back", "")})


def test_every_match_ends_within_its_clock(outcomes):
    assert outcomes[-1].game.over
    assert all(game.now <= game.deadline <= game.clocks.match for game, _ in outcomes)


def test_the_seat_on_turn_has_a_decision_and_is_never_asked_merely_to_accept(outcomes):
    for game, _ in outcomes[:-1]:
        kinds = DECISIONS & {move.do for move in engine.legal_moves(game, game.turn, game.now)}
        assert kinds not in (set(), {"accept"}) or (game.phase, kinds) == (Phase.COLOR, {"accept"})


def test_a_seat_is_out_exactly_when_it_holds_nothing_and_then_only_names_the_colour_for_its_flip(outcomes):
    for game, _ in outcomes:
        view = engine.view_for(game, None, game.now)
        assert view.out == [seat for seat, count in enumerate(view.counts) if not count]
        assert max(view.counts) < (game.rules.deck.knock_out_at or 200)
        for seat in view.out:
            assert all(move.color and not move.card for move in engine.legal_moves(game, seat, game.now))


def test_whoever_is_out_ends_in_the_place_that_they_were_told(outcomes):
    placings = engine.placings(outcomes[-1].game)
    for _, events in outcomes:
        assert all(placings[each["seat"]].rank == each["place"] for each in events if "place" in each)


def test_the_stored_events_alone_rebuild_each_position(outcomes):
    rebuilt = history.before_the_deal(outcomes[-1].game)
    for game, events in outcomes:
        rebuilt = history.after(rebuilt, game.now, json.loads(json.dumps(events)))
        assert list(map(written, rebuilt.hands)) == list(map(written, game.hands))
        for field in ("discards", "color", "phase", "pending", "owes_color", "went_out", "knocked_out"):
            assert getattr(rebuilt, field) == getattr(game, field)


def test_a_stored_state_loads_to_the_same_state(outcomes):
    for game, _ in outcomes:
        loaded = engine.Game.load(json.loads(json.dumps(game.dump())))
        assert (loaded, written(every_card(loaded))) == (game, written(every_card(game)))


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
    yield from (Command("accept", color=color) for color in game.rules.deck.suits)
    for card in {*game.hands[seat], "wild", "red-7"}:
        yield from (Command("play", card, color) for color in (None, *game.rules.deck.suits))
        lasts = (
            None,
            "wild",
            *(
                each
                for each in game.hands[seat]
                if game.rules.deck.face_of[each] == game.rules.deck.face_of.get(card)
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
    """Every hidden face is another, each hand's backs go with other faces, and its order is lost."""
    shown = {seat, seat ^ 2} if game.rules.teams and seat is not None else {seat}
    wild, rng = cards_in_play(engine.Rules(deck=game.rules.deck))[-1], Random(game.decision)

    def paired_anew(cards, faces):
        if not game.rules.deck.is_two_faced:
            return faces
        return list(map(two_faced, faces, rng.sample([card.back for card in cards], len(cards))))

    hands = [
        paired_anew(hand, list(map(str, hand[::-1])) if other in shown else [wild] * len(hand))
        for other, hand in enumerate(game.hands)
    ]
    pile = game.draw_pile
    return replace(
        game,
        seed=bytes(32),
        hands=hands,
        draw_pile=paired_anew(pile[:1], [wild] * len(pile[:1])) + [wild] * len(pile[1:]),
        discards=list(map(str, game.discards)),
        drawn=game.drawn if seat == game.turn else wild,
        challengeable=game.challengeable and game.challengeable._replace(bluff=not game.challengeable.bluff),
    )


def test_a_redacted_event_names_only_cards_that_are_face_up_or_the_viewers_own(outcomes):
    for game, events in outcomes:
        for event in events:
            seen = engine.redact(event, [0])
            assert "hands" not in seen or event["kind"] == "flipped"
            if "cards" in seen and event["kind"] == "drew":
                assert event["seat"] == 0 or event["why"] == "roulette"
            elif "cards" in seen:
                assert seen["cards"] == game.discards


def test_nothing_that_a_seat_is_given_knows_a_cards_other_face(outcomes):
    def strings(value):
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list | tuple):
            for each in value.values() if isinstance(value, dict) else value:
                yield from strings(each)

    for game, events in outcomes:
        given = [engine.view_for(game, game.turn, game.now), [engine.redact(each, [0]) for each in events]]
        assert not any(isinstance(each, TwoFaced) or "/" in each for each in strings(given))
