"""The verdict on groups' tables. They are worked out here from the rules, not read from the site."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bench.drill.evidence import Evidence
from bench.drill.room_checks import matches_of
from bench.drill.tournament_rules import GAIN_OF_A_WIN
from bench.drill.witness import DECISIONS, Json, RoomLog

FIGURES = ("gained", "played", "wins", "titles")


def findings(evidence: Evidence) -> dict[str, list[str]]:
    wrong = [each for room in evidence.witness.rooms for each in _wrong_rows(room, evidence)]
    return {"Every group's table is what its matches and titles add up to": wrong}


def _wrong_rows(room: RoomLog, evidence: Evidence) -> Iterator[str]:
    if room.group_table is None:
        return
    due = _added_up(room, evidence)
    shown = {row["name"]: Counter({name: row[name] for name in FIGURES}) for row in room.group_table}
    for name in due.keys() | shown.keys():
        if due[name] != shown.get(name):
            yield f"{room} showed {shown.get(name)} for {name}, not {due[name]}"


def _added_up(room: RoomLog, evidence: Evidence) -> defaultdict[str, Counter[str]]:
    due: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for match in matches_of(room, evidence).values():
        people = {number: seat for number, seat in enumerate(match["seats"]) if seat["user_id"]}
        if match["status"] != "over" or len(people) < 2:
            continue
        ranks = [seat["rank"] for seat in people.values()]
        for number, seat in people.items():
            below = sum(rank > seat["rank"] for rank in ranks) * _played_it_themselves(match["steps"], number)
            gained, won = GAIN_OF_A_WIN * below // (len(ranks) - 1), below > 0 and seat["rank"] == min(ranks)
            due[seat["name"]].update(played=1, gained=gained, wins=int(won))
    for shown in (accounts[-1] for accounts in (*room.series, *room.tournaments.values())):
        if len(shown["winners"]) < len(shown.get("totals") or shown["standings"]):
            for name in set(shown["winners"]) & set(room.people):
                due[name].update(titles=1)
    return due


def _played_it_themselves(steps: Sequence[Json], seat: int) -> bool:
    decisions: list[bool] = []
    on_autopilot = False
    for step in steps:
        if step["seat"] == seat and (step["command"] or {}).get("do") in DECISIONS:
            decisions.append(on_autopilot)
        for kind in (event["kind"] for event in step["events"] if event.get("seat") == seat):
            if kind == "timed_out":
                decisions.append(False)
            elif kind in ("autopilot", "gave_up", "back"):
                on_autopilot = kind != "back"
    return 2 * sum(decisions) <= len(decisions)
