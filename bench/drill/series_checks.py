"""The verdict on series. Totals and winners are worked out here from the rules, not read from the site."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bench.drill.evidence import Evidence
from bench.drill.room_checks import ended_before, matches_of, nobody_acted, stalls
from bench.drill.witness import Json, RoomLog

TARGET = 200


class Series(NamedTuple):
    name: str
    hands: list[Json]  # as stored, and only those that count
    shown: list[Json]  # each time that the room's account of it changed
    was_stopped: bool


def findings(evidence: Evidence) -> dict[str, list[str]]:
    played = [series for room in evidence.witness.rooms for series in _played_in(room, evidence)]
    return {
        "Each hand of a series was dealt once": list(_dealt_twice(evidence)),
        "No series stalled": stalls(room for room in evidence.witness.rooms if not room.contest),
        "Every total is what the hands add up to": [each for one in played for each in _wrong_totals(one)],
        "Every series ended when it should, with its winners": [
            f"{series.name} {flaw}" for series in played if (flaw := _wrong_end(series))
        ],
    }


def totals(hands: Sequence[Json]) -> Counter[str]:
    earned = Counter[str]()
    for hand in hands:
        below = sum(seat["points"] for seat in hand["seats"] if seat["rank"] > 1)
        earned.update({seat["name"]: below * (seat["rank"] == 1) for seat in hand["seats"]})
    return earned


def _stored_in(room: RoomLog, evidence: Evidence) -> list[list[int]]:
    own = matches_of(room, evidence).keys()
    return [hands for hands in evidence.series if own & hands]


def _played_in(room: RoomLog, evidence: Evidence) -> Iterator[Series]:
    for number, (ids, shown) in enumerate(zip(_stored_in(room, evidence), room.series, strict=False), 1):
        hands = [hand for each in ids if (hand := evidence.matches[each])["status"] == "over"]
        yield Series(
            f"{room}, series {number}", hands, shown, room.was_stopped and number == len(room.series)
        )


def _dealt_twice(evidence: Evidence) -> Iterator[str]:
    for hands in evidence.series:
        for earlier, later in pairwise(hands):
            if not ended_before(evidence.matches[earlier], evidence.matches[later]):
                yield f"matches {earlier} and {later} were live at once"
    for room in (each for each in evidence.witness.rooms if each.series):
        stored = _stored_in(room, evidence)
        if len(stored) != len(room.series):
            yield f"{room} showed {len(room.series)} series, and {len(stored)} are stored"
        for stray in matches_of(room, evidence).keys() - {hand for hands in stored for hand in hands}:
            yield f"{room}: match {stray} is in no series"


def _wrong_totals(series: Series) -> Iterator[str]:
    for shown in series.shown:
        count = len(series.hands) if shown["winners"] else min(shown["hands"], len(series.hands))
        due = totals(series.hands[:count])
        if shown["hands"] != count or Counter(shown["totals"]) != due:
            yield f"{series.name} showed {shown}, not {dict(due)} after {count} hands"


def _wrong_end(series: Series) -> str | None:
    hands = series.hands
    if any(_is_decided(hands[:count]) for count in range(1, len(hands))):
        return "went on after it was won"
    if not (winners := series.shown[-1]["winners"]):
        return "never ended"
    if not (series.was_stopped or (hands and (_is_decided(hands) or nobody_acted(hands[-1])))):
        return "ended before it was won"
    if hands and sorted(winners) != _leaders(hands):
        return f"was won by {_leaders(hands)}, not {winners}"
    return None


def _leaders(hands: Sequence[Json]) -> list[str]:
    earned = totals(hands)
    return sorted(name for name, total in earned.items() if total == max(earned.values()))


def _is_decided(hands: Sequence[Json]) -> bool:
    return max(totals(hands).values()) >= TARGET and len(_leaders(hands)) == 1
