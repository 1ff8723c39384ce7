"""The arithmetic of both formats, for every size, with ties, leavers and latecomers."""

from collections import Counter
from itertools import chain, combinations, pairwise, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameplay import engine
from rooms.models.programmes import Format, Table
from rooms.programmes.tournaments import drawing, formats

SIZES = st.integers(3, 64), st.integers(2, 10), st.integers()


def test_tables_are_the_fewest_that_fit_and_nobody_sits_alone():
    for players in range(2, 65):
        for most in range(2, 11):
            sizes = formats.table_sizes(players, most)
            assert sum(sizes) == players and max(sizes) - min(sizes) <= 1 and min(sizes) >= 2
            if most == 2 and players % 2:
                assert Counter(sizes)[3] == 1
            else:
                assert max(sizes) <= most and (len(sizes) - 1) * most < players


@pytest.mark.parametrize(
    ("ranks", "goes_on", "gains"),
    [
        ([2, 1], "ny", [0, 12]),
        ([1, 2, 3], "yyn", [12, 6, 0]),
        ([1, 2, 2, 4], "yyyn", [12, 4, 4, 0]),
        ([1, 1, 3, 3], "yynn", [8, 8, 0, 0]),
        ([1, 2, 2], "yyy", [12, 0, 0]),
        ([6, 5, 4, 3, 2, 1], "nnnyyy", [0, 2, 4, 7, 9, 12]),
    ],
)
def test_what_a_rank_is_worth(ranks, goes_on, gains):
    assert formats.going_on(ranks) == [each == "y" for each in goes_on]
    assert engine.gains(ranks) == gains


def test_rounds_are_won_by_most_gained_then_most_earned_and_then_shared():
    hands = [
        Table(round=1, entrants=pair, ranks=[1, 2], points=[0, left])
        for pair, left in (((1, 2), 9), ((3, 4), 30), ((5, 6), 30))
    ]
    placed = formats.standings(Format.ROUNDS, range(1, 7), hands)
    assert [(each.entrant, each.place) for each in placed] == [(3, 1), (5, 1), (1, 3), (2, 4), (4, 4), (6, 4)]


def played(number, table, lot, is_final=False):
    """Few different points, so that ties are common."""
    points = [lot.randrange(4) for _ in table]
    ranks = [1 + sum(other < own for other in points) for own in points]
    return Table(round=number, entrants=table, ranks=ranks, points=points, is_final=is_final)


@given(*SIZES)
def test_a_knockout_ends_with_winners_who_never_lost_and_places_by_the_round_reached(players, most, seed):
    lot, entrants, outcomes, dropped = Random(seed), list(range(players)), [], set()
    expected, last_dealt = set(entrants), {}
    for number in range(1, 200):
        tables = drawing.draw(formats.standings(Format.KNOCKOUT, entrants, outcomes, dropped), most, lot)
        assert sorted(chain(*tables)) == sorted(expected)
        last_dealt |= dict.fromkeys(expected, number)
        through = set()
        for table in tables:
            outcomes.append(played(number, table, lot, is_final=len(tables) == 1))
            while formats.settles_nothing(Format.KNOCKOUT, outcomes[-1]):
                outcomes.append(played(number, table, lot))
            ranks = outcomes[-1].ranks
            cut = 1 if len(tables) == 1 else sorted(ranks)[(len(table) - 1) // 2]
            through |= {each for each, rank in zip(table, ranks, strict=True) if rank <= cut}
        assert len(through) < len(expected) or len(tables) == 1
        if len(through) > 1 and len(tables) > 1 and lot.random() < 0.3:
            dropped.add(through.pop())
        expected = through
        if len(tables) == 1 or len(through) == 1:
            break
    placed = formats.standings(Format.KNOCKOUT, entrants, outcomes, dropped)
    assert {each.entrant for each in placed if each.place == 1} == expected
    for each in placed[len(expected) :]:
        merits = {other: (other not in dropped, last_dealt[other]) for other in entrants}
        ahead = {other for other in entrants if merits[other] > merits[each.entrant]} | expected
        assert each.place == len(ahead) + 1


@given(*SIZES, st.integers(3, 7))
def test_rounds_seat_everyone_once_with_the_leaders_together_and_add_up(players, most, seed, rounds):
    lot, entrants, outcomes, dropped = Random(seed), list(range(players)), [], set()
    gained, earned = Counter(), Counter()
    for number in range(1, rounds + 1):
        tables = drawing.draw(formats.standings(Format.ROUNDS, entrants, outcomes, dropped), most, lot)
        assert sorted(chain(*tables)) == sorted(set(entrants) - dropped)
        merits = [[(gained[each], earned[each]) for each in table] for table in tables]
        assert all(min(upper) >= max(lower) for upper, lower in pairwise(merits))
        for table in tables:
            outcomes.append(hand := played(number, table, lot))
            for each, own in zip(table, hand.points, strict=True):
                worse = [other for other in hand.points if other > own]
                gained[each] += 12 * len(worse) // (len(table) - 1)
                earned[each] += sum(worse) if own == min(hand.points) else 0
        if len(entrants) - len(dropped) > 2 and lot.random() < 0.5:
            dropped.add(lot.choice(entrants))
        if len(entrants) - len(dropped) < 64 and lot.random() < 0.5:
            entrants.append(len(entrants))
    for each in formats.standings(Format.ROUNDS, entrants, outcomes, dropped):
        own = (each.entrant not in dropped, gained[each.entrant], earned[each.entrant])
        assert (each.still_in, each.gained, each.earned) == own
        assert each.place == 1 + sum(
            (other not in dropped, gained[other], earned[other]) > own for other in entrants
        )


@pytest.mark.parametrize(
    ("ranks", "dropped", "counted", "gains"),
    [
        ([1, 2], "yn", [2, 1], [0, 12]),
        ([1, 2, 3, 4], "ynnn", [4, 1, 2, 3], [0, 12, 8, 4]),
        ([1, 2, 3, 3], "yynn", [3, 3, 1, 1], [0, 0, 8, 8]),
        ([1, 2], "yy", [1, 1], [0, 0]),
    ],
)
def test_the_dropped_count_among_the_seats_but_rank_below_the_rest(ranks, dropped, counted, gains):
    assert formats.with_the_dropped_last(ranks, [each == "y" for each in dropped]) == counted
    assert engine.gains(counted) == gains


def test_a_table_that_has_lost_only_the_dropped_does_not_play_again():
    assert not formats.settles_nothing(Format.KNOCKOUT, Table(entrants="abcd", ranks=[1, 2, 2, 2]), "bcd")


def repeats(tables, outcomes):
    met = {pair for each in outcomes for pair in permutations(each.entrants, 2)}
    return any(pair in met for table in tables for pair in combinations(table, 2))


def seven_rounds_of_two(players, seed, most=2):
    lot, outcomes = Random(seed), []
    for number in range(1, 8):
        tables = drawing.draw(formats.standings(Format.ROUNDS, range(players), outcomes), most, lot, outcomes)
        assert sorted(chain(*tables)) == list(range(players))
        assert sorted(map(len, tables), reverse=True) == formats.table_sizes(players, most)
        yield tables, outcomes
        outcomes += [played(number, table, lot) for table in tables]


@pytest.mark.parametrize(("players", "most"), [(3, 2), (4, 2), (4, 3), (5, 2), (6, 2), (7, 2)])
def test_a_pair_meets_again_only_if_no_round_can_be_drawn_without(players, most):
    cuts = list(pairwise([0, *range(2 + players % 2, players + 1, 2)]))
    every = {frozenset(frozenset(line[a:b]) for a, b in cuts) for line in permutations(range(players))}
    for seed in range(10):
        for tables, outcomes in seven_rounds_of_two(players, seed, most):
            assert repeats(tables, outcomes) == all(repeats(each, outcomes) for each in every)


@pytest.mark.parametrize("players", [63, 64])
def test_in_a_crowd_nobody_meets_twice_and_the_leader_meets_the_best_stranger(players):
    for seed in range(10):
        for tables, outcomes in seven_rounds_of_two(players, seed):
            assert not repeats(tables, outcomes)
            place = {
                each.entrant: each.place
                for each in formats.standings(Format.ROUNDS, range(players), outcomes)
            }
            leader, nearest, *_ = sorted(tables[0], key=place.get)
            strangers = [each for each in place if each != leader and not repeats([[leader, each]], outcomes)]
            assert (place[leader], place[nearest]) == (1, min(map(place.get, strangers)))
