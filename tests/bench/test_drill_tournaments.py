"""Each of the drill's checks on tournaments can fail."""

import pytest

from bench.drill import room_checks, tournament_checks, tournament_rules, verdict
from bench.drill.evidence import Evidence
from bench.drill.witness import Contest, RoomLog
from tests.bench.test_drill_verdict import step

DEALS, REPEATS, SEATS = "dealt once", "played again", "one table a round"
DRAWS, PLACES, END = "went on", "Every place", "winners"


def failed_checks(evidence):
    return [name for name, found in tournament_checks.findings(evidence).items() if found]


def room(evidence):
    return evidence.witness.rooms[0]


def last_shown(evidence):
    return room(evidence).tournaments[1][-1]


def opened(contest, people, bots=""):
    made = Evidence(tournaments={1: []})
    made.witness.rooms.append(RoomLog(people=list(people), bots=list(bots), contest=contest))
    return made


def play(evidence, round, number, names, ranks=None, status="over"):
    """A name is one letter, and a bot's is a capital. By default they finish as listed, 10 points apart."""
    match_id = len(evidence.matches) + 1
    seats = [
        {"name": name, "user_id": name.islower() or None, "rank": rank, "points": 10 * (rank - 1)}
        for name, rank in zip(names, ranks or range(1, len(names) + 1), strict=True)
    ]
    evidence.matches[match_id] = {
        "status": status,
        "dealt_at": match_id * 100,
        "ended_at": match_id * 100 + 90,
        "seats": seats,
        "steps": [step(1, 0, "drew", command={"do": "draw"})],
    }
    evidence.tournaments[1].append({"match": match_id, "round": round, "number": number})


def show(evidence, standings, winners="", live=()):
    """The standings give each name's place, gains and earnings. They go to the spreadsheet too."""
    round = evidence.tournaments[1][-1]["round"]
    current = {each["number"]: each["match"] for each in evidence.tournaments[1] if each["round"] == round}
    tables = [
        {
            "match": match_id,
            "players": [seat["name"] for seat in evidence.matches[match_id]["seats"]],
            "over": match_id not in live,
        }
        for match_id in current.values()
    ]
    rows = [
        {"name": name, "place": place, "gained": gained, "earned": earned}
        for name, (place, gained, earned) in standings.items()
    ]
    room(evidence).saw_a_tournament(
        {"id": 1, "round": round, "tables": tables, "standings": rows, "winners": list(winners)}
    )
    lines = ["player,place,gained,earned", *(",".join(map(str, row.values())) for row in rows)]
    room(evidence).spreadsheets[1] = "\r\n".join(lines).encode("utf-8-sig")


def semifinals():
    """One table is void, and then level, before `a` wins it. Two bots have the other."""
    made = opened(Contest("knockout", table_size=2), "ab", "CD")
    play(made, 1, 1, "ab", status="void")
    play(made, 1, 2, "CD")
    show(made, dict.fromkeys("abCD", (1, 0, 0)), live=[1, 2])
    play(made, 1, 1, "ab", ranks=[1, 1])
    show(made, {"a": (1, 0, 0), "b": (1, 0, 0), "C": (1, 12, 10), "D": (4, 0, 0)})
    play(made, 1, 1, "ab")
    show(made, {"a": (1, 12, 10), "C": (1, 12, 10), "b": (3, 0, 0), "D": (3, 0, 0)})
    return made


def knockout():
    made = semifinals()
    play(made, 2, 1, "aC")
    show(made, {"a": (1, 24, 20), "C": (2, 12, 10), "b": (3, 0, 0), "D": (3, 0, 0)}, winners="a")
    return made


def rounds():
    """`a` and `d` gain as much, and `a` wins by earning more."""
    made = opened(Contest("rounds", table_size=3, rounds=2), "abcde")
    play(made, 1, 1, "abc")
    play(made, 1, 2, "de")
    show(made, {"a": (1, 12, 30), "d": (2, 12, 10), "b": (3, 6, 0), "c": (4, 0, 0), "e": (4, 0, 0)})
    play(made, 2, 1, "adb", ranks=[1, 1, 3])
    play(made, 2, 2, "ce")
    standings = {"a": (1, 18, 50), "d": (2, 18, 30), "c": (3, 12, 10), "b": (4, 6, 0), "e": (5, 0, 0)}
    show(made, standings, winners="a")
    return made


def ended_after_the_semifinals():
    made = semifinals()
    last_shown(made).update(winners=["a", "C"])
    return made


def skip_a_round(evidence):
    evidence.tournaments[1][-1]["round"] = last_shown(evidence)["round"] = 3


def deal_a_stray(evidence):
    play(evidence, 1, 1, "ab")
    evidence.tournaments[1].pop()


def start_twice(evidence):
    play(evidence, 1, 1, "ab")
    evidence.tournaments[2] = [evidence.tournaments[1].pop()]


def deal_the_final_again(evidence):
    play(evidence, 2, 1, "aC")
    show(evidence, {"a": (1, 36, 30), "C": (2, 12, 10), "b": (3, 0, 0), "D": (3, 0, 0)}, winners="a")


def set_rounds(count):
    return lambda evidence: setattr(room(evidence), "contest", room(evidence).contest._replace(rounds=count))


def change_the_spreadsheet(evidence):
    room(evidence).spreadsheets[1] = room(evidence).spreadsheets[1].replace(b"C,2", b"C,1")


def assert_fails_only(evidence, check):
    (failed,) = failed_checks(evidence)
    assert check in failed


@pytest.mark.parametrize(
    ("played", "spoil", "check"),
    [
        (knockout, skip_a_round, DEALS),
        (knockout, deal_a_stray, DEALS),
        (knockout, start_twice, DEALS),
        (knockout, lambda e: e.tournaments.clear(), DEALS),
        (knockout, lambda e: e.matches[5].update(dealt_at=489), DEALS),
        (knockout, lambda e: e.matches[3].update(dealt_at=189), DEALS),
        (knockout, lambda e: last_shown(e)["tables"][0].update(match=6), DEALS),
        (knockout, deal_the_final_again, REPEATS),
        (knockout, lambda e: room(e).tournaments[1][0]["standings"][0].update(place=2), PLACES),
        (knockout, change_the_spreadsheet, PLACES),
        (knockout, lambda e: room(e).spreadsheets.clear(), PLACES),
        (knockout, lambda e: last_shown(e).update(winners=["C"]), END),
        (knockout, lambda e: last_shown(e).update(winners=[]), END),
        (knockout, lambda e: setattr(room(e), "longest_wait", 61), "stalled"),
        (rounds, lambda e: setattr(room(e), "contest", Contest("rounds", table_size=5, rounds=2)), SEATS),
        (rounds, lambda e: last_shown(e)["standings"][1].update(place=1), PLACES),
        (rounds, lambda e: last_shown(e)["standings"][1].update(gained=24), PLACES),
        (rounds, lambda e: last_shown(e).update(winners=["a", "d"]), END),
        (rounds, set_rounds(1), END),
        (rounds, set_rounds(3), END),
    ],
)
def test_one_flaw_fails_its_own_check_and_no_other(played, spoil, check):
    evidence = played()
    assert not failed_checks(evidence)
    spoil(evidence)

    assert_fails_only(evidence, check)


def test_a_loser_must_not_go_on():
    evidence = semifinals()
    play(evidence, 2, 1, "aD")
    show(evidence, {"a": (1, 24, 20), "C": (1, 12, 10), "D": (3, 0, 0), "b": (4, 0, 0)}, winners="aC")

    assert_fails_only(evidence, DRAWS)


def two_tables_of_rounds(count):
    made = opened(Contest("rounds", table_size=2, rounds=count), "abcd")
    play(made, 1, 1, "ab")
    return made


def test_leaders_must_sit_together():
    evidence = two_tables_of_rounds(2)
    for table in [(1, 2, "cd"), (2, 1, "ad"), (2, 2, "cb")]:
        play(evidence, *table)
    show(evidence, {"a": (1, 24, 20), "c": (1, 24, 20), "b": (3, 0, 0), "d": (3, 0, 0)}, winners="ac")

    assert_fails_only(evidence, DRAWS)


@pytest.mark.parametrize(("last_round", "is_right"), [(("ad", "cb"), True), (("ac", "bd"), False)])
def test_a_pair_must_not_meet_again_while_that_can_be_avoided(last_round, is_right):
    evidence = two_tables_of_rounds(3)
    for table in [(1, 2, "cd"), (2, 1, "ac"), (2, 2, "bd"), (3, 1, last_round[0]), (3, 2, last_round[1])]:
        play(evidence, *table)
    show(evidence, {})

    assert any(DRAWS in check for check in failed_checks(evidence)) != is_right


@pytest.mark.parametrize(("second_table", "left_out"), [("cb", "d"), ("", "cd")], ids=["twice", "at none"])
def test_nobody_may_sit_at_two_tables_or_at_none(second_table, left_out):
    evidence = two_tables_of_rounds(1)
    winners = "a" + second_table[:1]
    if second_table:
        play(evidence, 1, 2, second_table)
    losers = dict.fromkeys("b" + left_out, (len(winners) + 1, 0, 0))
    show(evidence, dict.fromkeys(winners, (1, 12, 10)) | losers, winners=winners)

    assert_fails_only(evidence, SEATS)


def test_a_void_table_must_play_again_unless_the_host_ends_the_tournament():
    evidence = two_tables_of_rounds(1)
    play(evidence, 1, 2, "cd", status="void")
    show(evidence, {"a": (1, 12, 10)} | dict.fromkeys("bcd", (2, 0, 0)), winners="a")
    assert_fails_only(evidence, REPEATS)

    room(evidence).was_stopped = True
    assert not failed_checks(evidence)


def test_a_table_must_play_again_with_the_same_players():
    evidence = two_tables_of_rounds(1)
    play(evidence, 1, 2, "cd", status="void")
    play(evidence, 1, 2, "cb")
    show(evidence, dict.fromkeys("ac", (1, 12, 10)) | dict.fromkeys("bd", (3, 0, 0)), winners="ac")

    assert_fails_only(evidence, REPEATS)


def desert(evidence):
    for match in evidence.matches.values():
        match["steps"].clear()


@pytest.mark.parametrize(
    "reason", [lambda e: setattr(room(e), "was_stopped", True), desert], ids=["the host", "nobody acted"]
)
def test_a_tournament_may_end_early_only_for_a_reason(reason):
    evidence = ended_after_the_semifinals()
    assert_fails_only(evidence, END)

    reason(evidence)
    assert not failed_checks(evidence)


def test_a_record_is_asked_of_every_table_that_counts_even_among_bots():
    (found,) = room_checks.findings(knockout()).values()

    assert [each.split(":")[0] for each in found] == ["match 2", "match 3", "match 4", "match 5"]


@pytest.mark.parametrize(
    ("status", "by_the_drill", "passes"),
    [("void", True, True), ("void", False, False), ("live", True, False)],
)
def test_only_a_match_that_the_drill_voided_may_be_void(status, by_the_drill, passes):
    evidence = Evidence(matches={1: {"status": status, "for_gold": False, "seats": [], "gold": []}})
    evidence.matches[1]["steps"] = [step(0, 0, "voided")]
    evidence.witness.tables[1].voided_by_the_drill = by_the_drill

    assert any(verdict.findings(evidence).values()) != passes


@pytest.mark.parametrize(
    ("players", "most", "sizes"),
    [(3, 2, [3]), (4, 4, [4]), (5, 2, [2, 3]), (8, 3, [2, 3, 3]), (10, 4, [3, 3, 4])],
)
def test_tables_are_the_fewest_that_fit_with_nobody_alone(players, most, sizes):
    assert tournament_rules.table_sizes(players, most) == sizes
