"""The verdict on tournaments. Of the site's own account, it trusts only which round and table a match was."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from bench.drill import tournament_rules as rules
from bench.drill.evidence import Evidence
from bench.drill.room_checks import ended_before, matches_of, nobody_acted, stalls, tournament_tables
from bench.drill.tournament_rules import Hand
from bench.drill.witness import Contest, Json


class Tournament(NamedTuple):
    name: str
    contest: Contest
    contestants: list[str]
    rounds: dict[int, list[list[Hand]]]  # each table's hands: more than one if it played again
    shown: list[Json]  # each time that the room's account of it changed
    spreadsheet: bytes
    was_stopped: bool

    @property
    def hands(self) -> list[Hand]:
        return [hand for tables in self.rounds.values() for hands in tables for hand in hands]

    @property
    def is_decided(self) -> bool:
        return any(map(self.is_last_round, self.rounds))

    def hands_in(self, round: int) -> list[Hand]:
        return [hand for hand in self.hands if hand.round == round]

    def is_last_round(self, round: int) -> bool:
        if self.contest.format == "knockout":
            return len(self.rounds[round]) == 1
        return round == self.contest.rounds

    def places_after(self, hands: Sequence[Hand]) -> dict[str, int]:
        return rules.places(self.contest, self.contestants, hands)


def findings(evidence: Evidence) -> dict[str, list[str]]:
    tournaments = played(evidence)

    def of_each(flaws: Callable[[Tournament], Iterator[str]]) -> list[str]:
        return [f"{each.name}: {flaw}" for each in tournaments for flaw in flaws(each)]

    return {
        "Each round was dealt once, and none was skipped": [*_strays(evidence), *of_each(_wrong_deals)],
        "A table played again if, and only if, it settled nothing": of_each(_wrong_repeats),
        "Every contestant sat at one table a round": of_each(_wrong_seats),
        "The right players went on, to the right tables": of_each(_wrong_draws),
        "Every place is what the tables add up to": of_each(_wrong_places),
        "Every tournament ended when it should, with its winners": of_each(_wrong_end),
        "No tournament stalled": stalls(room for room in evidence.witness.rooms if room.contest),
    }


def played(evidence: Evidence) -> list[Tournament]:
    return [
        Tournament(
            f"{room}, tournament {tournament_id}",
            room.contest,
            [*room.people, *room.bots],
            _rounds(room.contest, evidence.tournaments[tournament_id], evidence),
            shown,
            room.spreadsheets.get(tournament_id, b""),
            room.was_stopped and tournament_id == max(room.tournaments),
        )
        for room in evidence.witness.rooms
        for tournament_id, shown in room.tournaments.items()
        if room.contest and tournament_id in evidence.tournaments
    ]


def _rounds(contest: Contest, stored: Sequence[Json], evidence: Evidence) -> dict[int, list[list[Hand]]]:
    match_ids: dict[int, dict[int, list[int]]] = {}
    for table in stored:
        match_ids.setdefault(table["round"], {}).setdefault(table["number"], []).append(table["match"])
    is_knockout = contest.format == "knockout"
    return {
        round: [
            [Hand(each, evidence.matches[each], round, is_knockout and len(tables) == 1) for each in ids]
            for ids in tables.values()
        ]
        for round, tables in match_ids.items()
    }


def _strays(evidence: Evidence) -> Iterator[str]:
    for room in (each for each in evidence.witness.rooms if each.contest):
        for lost in room.tournaments.keys() - evidence.tournaments.keys():
            yield f"{room} showed tournament {lost}, which is not stored"
        for stray in matches_of(room, evidence).keys() - tournament_tables(room, evidence):
            yield f"{room}: match {stray} is in no tournament that it showed"


def _wrong_deals(tournament: Tournament) -> Iterator[str]:
    rounds = list(tournament.rounds)
    if rounds != list(range(1, len(rounds) + 1)):
        yield f"its rounds were {rounds}"
    in_turn = [pair for tables in tournament.rounds.values() for hands in tables for pair in pairwise(hands)]
    for earlier_round, later_round in pairwise(rounds):
        in_turn += product(tournament.hands_in(earlier_round), tournament.hands_in(later_round))
    for earlier, later in in_turn:
        if not ended_before(earlier.match, later.match):
            yield f"match {later.match_id} was dealt before match {earlier.match_id} had ended"
    stored = {(hand.round, hand.match_id, *hand.names) for hand in tournament.hands}
    seen = {
        (shown["round"], table["match"], *table["players"])
        for shown in tournament.shown
        for table in shown["tables"]
    }
    for round, match_id, *_names in sorted(seen - stored):
        yield f"match {match_id} of round {round} is not stored as it was shown"


def _wrong_repeats(tournament: Tournament) -> Iterator[str]:
    for round, tables in tournament.rounds.items():
        was_cut_short = tournament.was_stopped and round == max(tournament.rounds)
        for hands in tables:
            for earlier, later in pairwise(hands):
                if not rules.must_play_again(tournament.contest, earlier):
                    yield f"match {earlier.match_id} settled its table, which was dealt again"
                if sorted(earlier.names) != sorted(later.names):
                    yield f"match {later.match_id} has other players than match {earlier.match_id}"
            if rules.must_play_again(tournament.contest, hands[-1]) and not was_cut_short:
                yield f"match {hands[-1].match_id} settled nothing, and was not played again"


def _wrong_seats(tournament: Tournament) -> Iterator[str]:
    for round, tables in tournament.rounds.items():
        seats = Counter(name for hands in tables for name in hands[0].names)
        is_for_all = round == 1 or tournament.contest.format == "rounds"
        if seats != Counter(tournament.contestants if is_for_all else set(seats)):
            yield f"round {round} seated {sorted(seats.elements())}"
        sizes = sorted(len(hands[0].names) for hands in tables)
        if sizes != rules.table_sizes(seats.total(), tournament.contest.table_size):
            yield f"round {round} had tables of {sizes}"


def _wrong_draws(tournament: Tournament) -> Iterator[str]:
    for round, tables in list(tournament.rounds.items())[1:]:
        earlier = [hand for hand in tournament.hands if hand.round < round]
        places, seated = tournament.places_after(earlier), [hands[0].names for hands in tables]
        sizes = [len(names) for names in seated]
        in_pairs = tournament.contest.table_size == 2 or max(sizes) == 2
        if tournament.contest.format == "knockout":
            went_on = sorted({name for names in seated for name in names})
            if went_on != _leaders(places):
                yield f"round {round} was for {_leaders(places)}, not {went_on}"
        elif in_pairs and rules.can_avoid_repeats(tournament.contestants, sizes, earlier):
            if again := [names for names in seated if rules.has_met(names, earlier)]:
                yield f"in round {round}, {again} met again"
            yield from _leader_too_far_down(tournament, places, seated, earlier)
        else:
            by_table = sorted(sorted(places.get(name, 0) for name in names) for names in seated)
            if any(upper[-1] > lower[0] for upper, lower in pairwise(by_table)):
                yield f"round {round} seated the places {by_table} together"


def _leader_too_far_down(
    tournament: Tournament, places: dict[str, int], seated: list[list[str]], earlier: Sequence[Hand]
) -> Iterator[str]:
    """Some leader sits with the best opponent who leaves the rest a round without repeats."""
    names, sizes = tournament.contestants, [2] * (len(seated) - 1)

    def has_the_nearest(leader: str) -> bool:
        table = next((each for each in seated if leader in each), [])
        return not any(
            rules.can_avoid_repeats([each for each in names if each not in (leader, other)], sizes, earlier)
            for other in names
            if places[other] < max((places[each] for each in table), default=0) and other != leader
            if not rules.has_met([leader, other], earlier)
        )

    if len(names) % 2 == 0 and not any(map(has_the_nearest, _leaders(places))):
        yield f"no leader had the nearest opponent in {seated}"


def _wrong_places(tournament: Tournament) -> Iterator[str]:
    for shown in tournament.shown:
        live = {table["match"] for table in shown["tables"] if not table["over"]}
        newest = max((table["match"] for table in shown["tables"]), default=0)
        counted = [hand for hand in tournament.hands if hand.match_id <= newest and hand.match_id not in live]
        said = {row["name"]: (row["place"], row["gained"], row["earned"]) for row in shown["standings"]}
        if said != (due := _standings(tournament, counted)):
            yield f"round {shown['round']} showed {said}, not {due}"
    said = {
        row["player"]: (int(row["place"]), int(row["gained"]), int(row["earned"]))
        for row in csv.DictReader(tournament.spreadsheet.decode("utf-8-sig").splitlines())
    }
    if said != (due := _standings(tournament, tournament.hands)):
        yield f"its standings.csv has {said}, not {due}"


def _standings(tournament: Tournament, hands: Sequence[Hand]) -> dict[str, tuple[int, int, int]]:
    gained, earned = rules.gained(hands), rules.earned(hands)
    return {
        name: (place, gained[name], earned[name]) for name, place in tournament.places_after(hands).items()
    }


def _wrong_end(tournament: Tournament) -> Iterator[str]:
    *earlier_rounds, last_round = tournament.rounds
    was_deserted = all(nobody_acted(hand.match) for hand in tournament.hands_in(last_round) if hand.counts)
    winners, leaders = tournament.shown[-1]["winners"], _leaders(tournament.places_after(tournament.hands))
    if any(map(tournament.is_last_round, earlier_rounds)):
        yield "it went on after its last round"
    elif not winners:
        yield "it never ended"
    elif not (tournament.is_decided or tournament.was_stopped or was_deserted):
        yield "it ended before its last round"
    elif sorted(winners) != leaders:
        yield f"it was won by {leaders}, not {winners}"


def _leaders(places: dict[str, int]) -> list[str]:
    return sorted(name for name, place in places.items() if place == 1)
