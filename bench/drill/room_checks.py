"""The verdict on any room, whether it plays series or tournaments."""

from collections.abc import Iterable, Iterator

from bench.drill.evidence import Evidence
from bench.drill.steps import own_commands
from bench.drill.witness import Json, RoomLog
from gameplay import verify

# The site may take 15 s. The rest is for a busy machine.
STALL_SECONDS = 60


def findings(evidence: Evidence) -> dict[str, list[str]]:
    return {"Every room's records verify": list(_bad_records(evidence))}


def tournament_tables(room: RoomLog, evidence: Evidence) -> set[int]:
    return {table["match"] for each in room.tournaments for table in evidence.tournaments.get(each, [])}


def matches_of(room: RoomLog, evidence: Evidence) -> dict[int, Json]:
    # Bots may have a tournament's table to themselves.
    tables = tournament_tables(room, evidence)
    return {
        match_id: match
        for match_id, match in evidence.matches.items()
        if match_id in tables or any(seat["name"] in room.people for seat in match["seats"])
    }


def stalls(rooms: Iterable[RoomLog]) -> list[str]:
    return [
        f"{room} waited {room.longest_wait:.0f} s for a deal"
        for room in rooms
        if room.longest_wait > STALL_SECONDS
    ]


def ended_before(earlier: Json, later: Json) -> bool:
    return earlier["ended_at"] is not None and earlier["ended_at"] <= later["dealt_at"]


def nobody_acted(hand: Json) -> bool:
    people = (number for number, seat in enumerate(hand["seats"]) if seat["user_id"])
    return not any(any(own_commands(hand["steps"], seat)) for seat in people)


def _bad_records(evidence: Evidence) -> Iterator[str]:
    for room in evidence.witness.rooms:
        for match_id, match in matches_of(room, evidence).items():
            if match["status"] == "over" and (flaw := _flaw_in(room.records.get(match_id, b""), match)):
                yield f"match {match_id}: {flaw}"


def _flaw_in(download: bytes, match: Json) -> str | None:
    try:
        verify.check(record := verify.read(download))
    except (verify.Unreadable, verify.Differs) as flaw:
        return str(flaw)
    result = [{name: seat[name] for name in ("rank", "points", "score")} for seat in match["seats"]]
    return None if record["result"] == result else "its record has another result"
