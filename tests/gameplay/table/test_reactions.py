"""What the house bots say, to whom, and how often."""

from dataclasses import replace
from random import Random

import pytest
from channels.db import database_sync_to_async as in_db

from bench.harness import tables
from gameplay.arena.match import PLAYERS, play
from gameplay.bots.characters import CHARACTERS
from gameplay.engine import placings
from gameplay.matches import dealing, store
from gameplay.matches.snapshot import SeatResult, SeatState, Snapshot, StepRecord
from gameplay.matches.table_view import Lineup, Player, table_view
from gameplay.presets import PRESETS
from gameplay.table import reactions
from gameplay.table.emotes import EMOTES
from gameplay.table.messages import Reaction
from tests.gameplay.table.test_messages import current
from tests.sockets import socket_to

SEATED = (
    Player("Pepper", "fox", False, "", 1),
    *(Player(f"Bot {name}", "robot", True, "normal", None) for name in ("Bolt", "Comet", "Pixel")),
)


def snapshots(preset, number):
    steps = play([PLAYERS["easy"]] * 4, preset.rules, Random(number), preset.clocks)
    for version, step in enumerate(steps):
        result = tuple(SeatResult(each.rank, each.points) for each in placings(step.game) if step.game.over)
        record = StepRecord(step.at, step.seat, None, step.events)
        yield Snapshot(number, version, "room", step.game, (SeatState(),) * 4, record, 0, 0, result=result)


def said(snapshot, viewer=0):
    return reactions.to(table_view(Lineup(snapshot.match_id, "room", False, "", SEATED), snapshot, viewer, 0))


def with_other_hidden_cards(snapshot):
    game = snapshot.game
    cards = [card for pile in (*game.hands, game.draw_pile) for card in pile]
    Random(1).shuffle(cards)
    hands = [[cards.pop() for _card in hand] for hand in game.hands]
    events = [
        each | {"cards": each["cards"][:1] * each["count"]} if each["kind"] == "drew" else each
        for each in snapshot.step.events
    ]
    game = replace(game, hands=hands, draw_pile=cards, seed=bytes(32))
    return replace(snapshot, game=game, step=snapshot.step._replace(events=events))


@pytest.fixture
def talkative(monkeypatch):
    for name, each in CHARACTERS.items():
        monkeypatch.setitem(CHARACTERS, name, each._replace(temperament=each.temperament._replace(talks=1)))


def test_bots_use_only_the_free_emotes():
    assert {emote for each in CHARACTERS.values() for emote in each.temperament.emotes.values()} <= set(
        EMOTES
    )


@pytest.mark.parametrize("preset", ["together", "flip", "no_mercy"])
def test_they_are_seldom_the_same_for_everyone_and_blind_to_hidden_cards(preset):
    steps = [each for number in range(8) for each in snapshots(PRESETS[preset], number)]
    heard = [said(each) for each in steps]
    assert heard == [said(with_other_hidden_cards(each), viewer=None) for each in steps]
    speakers = [each.seat for each in heard if each]
    assert 0 < len(speakers) < len(steps) / 15 and 0 not in speakers


def against_bolt(person, *hands, turn=0):
    entrants = [dealing.Entrant(person), dealing.Entrant(bot_name="Bot Bolt")]
    return tables.rig(tables.without_waiting(dealing.deal(mode="room", entrants=entrants)), *hands, turn=turn)


@pytest.mark.parametrize(
    ("hands", "moves", "emote"),
    [
        (("wild-draw4 blue-1 blue-2", "blue-3"), ["0 play wild-draw4 blue", "1 accept"], "ouch"),
        (("blue-3", "wild-draw4 blue-1 blue-2"), ["1 play wild-draw4 blue", "0 accept"], "laugh"),
        (("blue-3", "wild-draw4 red-1 blue-2"), ["1 play wild-draw4 blue", "0 challenge"], "ouch"),
        (("blue-3", "wild-draw4 blue-1 blue-2"), ["1 play wild-draw4 blue", "0 challenge"], "laugh"),
        (("red-1 blue-1", "blue-3"), ["0 play red-1", "1 catch"], "laugh"),
        (("blue-3", "red-1"), ["1 play red-1"], "laugh"),
        (("red-1", "blue-3"), ["0 play red-1"], "ouch"),
        (("blue-3 blue-4", "red-1"), ["1 play red-1"], None),
        (("red-draw2 blue-1 blue-2", "blue-3"), ["0 play red-draw2"], None),
    ],
)
def test_a_bot_answers_a_draw_four_a_catch_and_a_narrow_win(pair, talkative, hands, moves, emote):
    match = against_bolt(pair[0], *hands, turn=int(moves[0][0]))
    for seat, do, *rest in map(str.split, moves):
        assert tables.send(match, int(seat), do, *rest, target=0 if do == "catch" else None) is None
    table = table_view(Lineup.of(match), store.load(match.pk), 0, 0)
    assert reactions.to(table) == (emote and Reaction(1, emote))


@pytest.mark.django_db(transaction=True)
async def test_a_page_hears_it_once_and_then_has_quiet_and_a_program_never_does(pair, talkative):
    match = await in_db(against_bolt)(pair[0], "wild-draw4 wild-draw4 blue-1 blue-2", "blue-3")

    async def hit(*sockets):
        heard = []
        for move in ((0, "play", "wild-draw4", "green"), (1, "accept")):
            assert await in_db(tables.send)(match, *move) is None
            heard = [await each.receive_from(10) for each in sockets]
        return ["reaction" in each or "emote" in each for each in heard]

    as_json = f"/ws/matches/{match.pk}/?format=json"
    async with socket_to(current(match), pair[0]) as page, socket_to(as_json, pair[0]) as program:
        await page.receive_from(10), await program.receive_from(10)
        assert await hit(page, program) == [True, False]
        async with socket_to(current(match), pair[0]) as reopened:
            assert "reaction" not in await reopened.receive_from(10)
        assert await hit(page, program) == [False, False]
