"""Each deed, from steps that were really played and stored."""

from random import Random

import pytest

from bench.gold.matches import BotMatch
from bench.harness import tables
from bench.harness.people import member
from core import clock as site_clock
from economy.rewards.goals import Deed
from economy.rewards.missions import MISSIONS
from gameplay.deeds import counting
from gameplay.engine import Clocks, Rules
from gameplay.engine.cards import read_card
from gameplay.engine.decks import DECKS, DEFAULT_DECK
from gameplay.matches import store
from gameplay.matches.commit import commit
from gameplay.matches.orders import CALL_TIME, Order

BLUES = "blue-1 blue-2 blue-3"


@pytest.fixture
def played(pair, clock):
    """The deeds of both seats after these moves. If nobody went out, the match is ended by points."""

    def play(hands, *moves, rules="", mode="room"):
        deck = DECKS.get(rules, DEFAULT_DECK)
        match = tables.deal(*pair, mode=mode, rules=Rules.named(set(rules.split()) - {deck.name}, deck))
        top, under = ("red-5/wild", "yellow-9/teal-9") if deck.is_two_faced else ("red-5", "yellow-9")
        tables.rig(match, *hands, top=top, draw_pile=[read_card(under)] * 40)
        tables.pass_time(clock, 3)
        for move in moves:
            seat, do, *more = (int(word) if word.isdigit() else word for word in move.split())
            target = more.pop() if more and isinstance(more[-1], int) else None
            more = [None, *more] if do == "accept" else more
            assert tables.send(match, seat, do, *more, target=target) is None, move
        match.refresh_from_db()
        if match.is_live:
            assert commit([Order(match.pk, site_clock.now_ms(), command=CALL_TIME)])[0].changed
            match.refresh_from_db()
        found = counting.by_user(match)
        return [found.get(user.pk) for user in pair]

    return play


# The deed, both hands, the moves, a house rule or a deck, and each seat's count.
# B is 3 blue cards, R is 14 red, and F is a card with two faces.
CASES = """
red | red-1 red-2 B / red-3 B | 0 play red-1, 1 play red-3, 0 play red-2 | | 2 1
card | red-1 red-2 red-all B / B | 0 play red-all | discard_all | 3 0
skip | red-skip red-reverse B / B | 0 play red-skip, 0 play red-reverse | | 1 0
reverse | red-reverse B / B | 0 play red-reverse | | 1 0
draw_two | red-draw2 B / B | 0 play red-draw2 | | 1 0
wild | wild B / wild-draw4 B | 0 play wild red, 1 play wild-draw4 blue | | 1 1
uno | red-1 red-2 / B | 0 uno, 0 play red-1 | | 1 0
uno | red-1 red-2 / B | 0 play red-1, 0 uno | | 1 0
uno | red-1 red-2 / B | 0 play red-1 | | 0 0
uno | red-1 red-2 / B | 0 uno, 0 draw | | 0 0
catch | red-1 red-2 / B | 0 play red-1, 1 catch 0 | | 0 1
bluff_called | wild-draw4 red-1 B / B | 0 play wild-draw4 red, 1 challenge | | 0 1
bluff_called | wild-draw4 B / B | 0 play wild-draw4 red, 1 challenge | | 0 0
proved_honest | wild-draw4 B / B | 0 play wild-draw4 red, 1 challenge | | 1 0
bluff_uncalled | wild-draw4 red-1 B / B | 0 play wild-draw4 blue, 1 accept | | 1 0
bluff_uncalled | wild-draw4 B / B | 0 play wild-draw4 blue, 1 accept | | 0 0
stack | red-draw2 B / blue-draw2 B | 0 play red-draw2, 1 play blue-draw2 | stacking | 0 1
big_penalty | wild-draw4 B / wild-draw4 B | 0 play wild-draw4 red, 1 play wild-draw4 red | stacking | 0 1
big_penalty | wild-draw4 B / B | 0 play wild-draw4 red, 1 accept | | 0 0
jump_in | B / red-5 B | 1 play red-5 | jump_in | 0 1
deflection | red-draw2 B / red-skip B | 0 play red-draw2, 1 play red-skip | deflect | 0 1
out_on_a_wild | wild / B | 0 play wild red | | 1 0
out_on_a_wild | red-1 / B | 0 play red-1 | | 0 0
out_with_no_draw | red-1 / B | 0 play red-1 | | 1 0
out_with_no_draw | red-9 / B | 0 draw, 1 draw, 0 play red-9, 1 draw, 1 keep, 0 play yellow-9 | | 0 0
photo_finish | red-1 / blue-1 | 0 play red-1 | | 1 0
photo_finish | red-1 / blue-1 blue-2 | 0 play red-1 | | 0 0
comeback | red-all R / B | 0 play red-all | discard_all | 1 0
comeback | red-all R / B | 0 draw | discard_all | 0 0
win | red-1 / B | 0 play red-1 | | 1 0
win | red-1 B / B | 0 play red-1 | | 0 0
top_half | red-1 / B | 0 play red-1 | | 1 0
flip | red-flip/pink-1 F / F | 0 play red-flip | flip | 1 0
draw_two | wild-draw2/pink-1 F / F | 0 play wild-draw2 red | flip | 0 0
out_on_a_wild | red-flip/pink-1 / F | 0 play red-flip | flip | 0 0
out_in_the_dark | red-flip/pink-1 / F | 0 play red-flip | flip | 0 0
out_in_the_dark | red-flip/pink-1 F F / F | 0 play red-flip, 0 accept teal, 1 play teal-1 | flip | 0 1
big_penalty | wild-draw10 B / B | 0 play wild-draw10 red | no_mercy | 0 0
big_penalty | red-draw2 B / wild-draw6 B | 0 play red-draw2, 1 play wild-draw6 red | no_mercy | 0 1
big_penalty | red-draw4 B / wild-reverse4 B | 0 play red-draw4, 1 play wild-reverse4 red | no_mercy | 0 0
knock_out | wild-draw10 B / R B | 0 play wild-draw10 red | no_mercy | 1 0
knock_out | wild-roulette B / R B | 0 play wild-roulette, 1 accept red | no_mercy | 1 0
knock_out | red-1 B / R B | 0 play red-1, 1 draw | no_mercy | 0 0
knock_out | wild-reverse4 R B B B / B | 0 play wild-reverse4 red | no_mercy | 0 0
last_one_left | red-1 B / R B | 0 play red-1, 1 draw | no_mercy | 1 0
last_one_left | red-1 / B | 0 play red-1 | no_mercy | 0 0
out_for_a_place | red-1 / B | 0 play red-1 | play_on | 0 0
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_deed_goes_to_whoever_did_it(played, case):
    deed, hands, moves, rules, counts = (part.strip() for part in case.split("|"))
    hands = hands.replace("B", BLUES).replace("R", "red-2 " * 14).replace("F", "blue-1/teal-1").split(" / ")
    found = played(hands, *moves.split(", "), rules=rules)
    assert [each[Deed(deed)] for each in found] == list(map(int, counts.split()))


def test_a_swap_counts_and_is_no_call_of_uno(pair, played):
    deeds, _other = played(["red-7 " + BLUES, "blue-4"], "0 play red-7 1", rules="seven_zero")
    assert (deeds[Deed.SWAP], deeds[Deed.UNO]) == (1, 0)


def test_a_duel_counts_as_one_and_a_room_for_two_does_not(played):
    winner, loser = played(["red-1", BLUES], "0 play red-1", mode="duel")
    assert [(each[Deed.DUEL], each[Deed.DUEL_WIN]) for each in (winner, loser)] == [(1, 1), (1, 0)]
    assert played(["red-1", BLUES], "0 play red-1")[0][Deed.DUEL_WIN] == 0


def test_someone_who_left_gets_nothing_even_for_their_own_moves(played):
    left, stayed = played(["red-1 red-2 red-3", "red-4"], "0 play red-1", "0 leave", "1 play red-4")
    assert left is None
    assert stayed[Deed.WIN] == 1


def test_the_autopilots_moves_are_not_the_deeds_of_someone_who_came_back(pair, clock):
    match = tables.deal(*pair)
    tables.rig(match, "red-1 red-2 red-3", BLUES, draw_pile=["yellow-9"] * 40)
    tables.pass_time(clock, 3)
    tables.send(match, 0, "leave")
    tables.pass_time(clock, 4)
    assert len(store.load(match.pk).game.hands[0]) == 2
    for _turn in range(2):
        assert tables.send(match, 1, "draw") is None
        assert tables.send(match, 0, "play", store.load(match.pk).game.hands[0][0]) is None
    match.refresh_from_db()
    deeds = counting.by_user(match)[pair[0].pk]
    assert (deeds[Deed.CARD], deeds[Deed.WIN]) == (2, 1)


def test_a_win_on_points_needs_the_clock_to_run_out(pair, clock):
    match = tables.deal(*pair, clocks=Clocks.of(turn_seconds=0, match_minutes=2))
    tables.rig(match, "red-1 red-2", "wild wild")
    tables.pass_time(clock, 124, stride=4)
    match.refresh_from_db()
    assert [each[Deed.WIN_ON_POINTS] for each in counting.by_user(match).values()] == [1, 0]


def test_whoever_went_out_keeps_their_deeds_on_leaving_and_has_not_won_on_points(pair, clock):
    others = member("Ana"), member("Bob")
    clocks = Clocks.of(turn_seconds=0, match_minutes=2)
    match = tables.deal(*pair, *others, rules=Rules(play_on=True), clocks=clocks)
    tables.rig(match, "red-1", "wild", BLUES, BLUES)
    tables.pass_time(clock, 3)
    for move in [(0, "play", "red-1"), (0, "give_up"), (1, "play", "wild", "red")]:
        assert tables.send(match, *move) is None
    tables.pass_time(clock, 124, stride=4)
    match.refresh_from_db()
    first, second = (counting.by_user(match)[user.pk] for user in pair)
    special = {Deed.WIN, Deed.WIN_ON_POINTS, Deed.PHOTO_FINISH, Deed.OUT_ON_A_WILD, Deed.OUT_FOR_A_PLACE}
    assert first.keys() & special == {Deed.WIN, Deed.PHOTO_FINISH}
    assert second.keys() & special == {Deed.OUT_ON_A_WILD, Deed.OUT_FOR_A_PLACE}


def test_the_kind_of_table_counts(pair):
    def deeds(*others, **options):
        match = tables.rig(tables.deal(pair[0], *others, **options), "red-1", *[BLUES] * len(others))
        return counting.by_user(tables.play_to_the_end(match))[pair[0].pk].keys()

    special = {Deed.BIG_TABLE, Deed.WIN_OVER_HARD_BOT, Deed.TEAM_MATCH, Deed.TEAM_WIN, Deed.WILD_MATCH}
    assert deeds(*["easy"] * 4) & special == set()
    assert deeds(*["hard"] * 5) & special == {Deed.BIG_TABLE, Deed.WIN_OVER_HARD_BOT}
    assert deeds("easy", "hard", "easy", mode="teams") & special == {Deed.TEAM_MATCH, Deed.TEAM_WIN}
    assert deeds(*["easy"] * 3, mode="wild") & special == {Deed.WILD_MATCH}


@pytest.mark.parametrize("mode", ["classic", "teams", "duel", "wild"])
def test_every_card_of_a_whole_match_is_counted_by_its_colour_or_as_wild(mode):
    for seed in range(5):
        match = BotMatch(mode, people=1, person="normal", house="easy", rng=Random(seed))
        plays = [e for step in match.steps for e in step.events if e["kind"] == "played" and e["seat"] == 0]
        deeds = match.deeds()
        assert deeds[Deed.CARD] == sum(1 + len(each.get("along", ())) for each in plays)
        assert deeds[Deed.CARD] == sum(deeds[each] for each in ("red", "yellow", "green", "blue", "wild"))


def test_every_mission_can_be_reached_in_quick_matches():
    rng, done = Random(0), set()
    for mode in ["classic", "teams", "duel", "wild"] * 5:
        done |= set(+BotMatch(mode, people=1, person="normal", house="easy", rng=rng).deeds())
    assert {mission.deed for mission in MISSIONS.values()} <= done
