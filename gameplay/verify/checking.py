"""Deals a record's match again from its seed, plays its commands, and compares each step."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from economy.settlement import payouts
from economy.tariffs import Price
from gameplay import engine
from gameplay.engine import Event, Game, Illegal, Outcome, shuffle
from gameplay.json_input import quote
from gameplay.modes import MODES
from gameplay.records import Record, checksum, clocks_of, price_of, rules_of

RecordedStep = dict[str, Any]

# The notes, which change nothing in the game, each with the command that may have led to it.
NOTES = {
    "autopilot": {"do": "leave"},
    "back": {"do": "back"},
    "gave_up": {"do": "give_up"},
    "paused": {"do": "pause"},
    "unpaused": {"do": "resume"},
}
STAND_IN = {"do": "stand_in"}
# A seat can have either from the deal on.
ABSENCES = ("autopilot", "gave_up")
SUBJECTS = {"dealt": "the deal", "reshuffled": "the new draw pile", "drew": "a draw"}
_ABSENT = object()


class Differs(Exception):
    pass


def check(record: Record) -> Game:
    """Returns the game as it ended. Raises Differs at the first thing that does not hold."""
    seed = bytes.fromhex(record["seed"])
    if (digest := shuffle.seed_hash(seed)) != record["seed_hash"]:
        raise Differs(f"The seed does not fit its hash: it gives {digest}, not {record['seed_hash']}.")
    game = _replay(record, seed)
    price = price_of(record)
    _compare("The result", "result", record["result"], _result(game, price))
    if record["for_gold"] and price.entry not in price.tariff.stakes:
        raise Differs(f"Tariff {price.tariff.number} has no entry of {quote(price.entry)}.")
    if checksum(record) != record["checksum"]:
        raise Differs(
            "The checksum does not fit, though the cards and the score do. It was changed, or something else "
            "was: a name, a bot's mark, the match's number or mode, or a time or setting that had no effect."
        )
    return game


def _replay(record: Record, seed: bytes) -> Game:
    rules, clocks = rules_of(record), clocks_of(record)
    game, events = engine.deal(seed=seed, seats=len(record["seats"]), rules=rules, clocks=clocks)
    ends_when_left = record["mode"] in MODES and MODES[record["mode"]].ends_when_left
    noted = record["steps"][0]["events"][len(events) :] if record["steps"] else []
    events += [_noted(game, event) for event in noted if event.get("kind") in ABSENCES]
    expected, at = _by_the_site(0, events), 0
    for version, step in enumerate(record["steps"]):
        if step["version"] != version:
            raise Differs(f"Step {version} is missing: step {quote(step['version'])} stands in its place.")
        if version:
            try:
                game, expected = _follow(game, step, since=at, ends_when_left=ends_when_left)
            except Differs as objection:
                raise Differs(f"Step {version}: {objection}.") from None
        _compare_step(step, expected)
        at = step["at"]
    if not game.over:
        raise Differs(
            f"Steps are missing: the match is not over after the {len(record['steps'])} in the file."
        )
    return game


def _follow(game: Game, step: RecordedStep, *, since: int, ends_when_left: bool) -> tuple[Game, RecordedStep]:
    """The game after this step, and what the step must then say."""
    if game.over:
        raise Differs("the match had already ended")
    if not step["events"]:
        raise Differs("it has no events")
    kind = step["events"][0].get("kind")
    if kind == "resumed":
        game, events = engine.restart_decision(game)
        return game, _by_the_site(game.now, [{"kind": "resumed"}, *events])
    if kind in tuple(NOTES):
        _check_time(game, step["at"], since)
        return game, _note(game, step, kind)
    if kind in ("lapsed", "called_time"):
        _check_time(game, step["at"], since)
        game, events = engine.abandon(game, step["at"])
        return game, _by_the_site(game.now, [{"kind": kind}, *events])
    if step["command"] is None:
        game, events = engine.expire(game)
        return game, _by_the_site(game.now, events)
    _check_time(game, step["at"], since)
    seat = _seated(game, step["seat"])
    if ends_when_left and step["command"] == NOTES["autopilot"]:
        game, events = engine.abandon(game, step["at"])
        return game, {"events": [{"kind": "left", "seat": seat}, *events]}
    command, (game, events) = _obey(game, seat, step)
    return game, {"command": command.dump(), "events": events}


def _obey(game: Game, seat: int, step: RecordedStep) -> tuple[engine.Command, Outcome]:
    try:
        command = engine.checked(game, seat, engine.parse_command(step["command"]), step["at"])
    except Illegal as illegal:
        asked = " ".join(
            quote(step["command"][field]) for field in ("do", "card") if field in step["command"]
        )
        raise Differs(f"the rules refuse seat {seat}'s command {asked} ({illegal.reason})") from None
    return command, engine.apply(game, seat, command, step["at"])


def _note(game: Game, step: RecordedStep, kind: str) -> RecordedStep:
    event = _noted(game, step["events"][0])
    if step["seat"] is None and step["command"] is None:
        return _by_the_site(game.now, [event])
    if step["seat"] is None and kind == "autopilot":
        return {"command": STAND_IN, "events": [event]}
    return {"seat": event.get("seat"), "command": step["command"] and NOTES[kind], "events": [event]}


def _noted(game: Game, found: dict[str, Any]) -> Event:
    """Only a host, who may have no seat, pauses without one."""
    if found["kind"] in ("paused", "unpaused") and "seat" not in found:
        return {"kind": found["kind"]}
    return {"kind": found["kind"], "seat": _seated(game, found.get("seat"))}


def _by_the_site(at: int, events: list[Event]) -> RecordedStep:
    return {"at": at, "seat": None, "command": None, "events": events}


def _seated(game: Game, seat: object) -> int:
    if type(seat) is not int or not 0 <= seat < len(game.hands):
        raise Differs(f"there is no seat {quote(seat)}")
    return seat


def _check_time(game: Game, at: int, since: int) -> None:
    if at < since:
        raise Differs(f"time runs backwards, from {since} ms to {quote(at)} ms")
    if at >= game.deadline:
        raise Differs(
            f"it comes at {quote(at)} ms, and nothing happened at the deadline of {game.deadline} ms"
        )


def _result(game: Game, price: Price) -> list[dict[str, int]]:
    placings = engine.placings(game)
    ranks, points = [each.rank for each in placings], [each.points for each in placings]
    scores = payouts.scores(points=points, ranks=ranks, teams=game.rules.teams, price=price)
    return [
        {"rank": each.rank, "points": each.points, "score": score}
        for each, score in zip(placings, scores, strict=True)
    ]


def _compare_step(step: RecordedStep, expected: RecordedStep) -> None:
    name = f"Step {step['version']}"
    for field, value in expected.items():
        if field != "events":
            _compare(name, field, step[field], value)
    for place, (found, event) in enumerate(zip(step["events"], expected["events"], strict=False)):
        subject = f"{name} ({SUBJECTS[event['kind']]})" if event["kind"] in SUBJECTS else name
        _compare(subject, f"events[{place}]", found, event)
    _compare(name, "events", step["events"], expected["events"])


def _compare(subject: str, path: str, found: object, expected: object) -> None:
    for place, in_file, by_replay in _differences(path, found, expected):
        raise Differs(f"{subject} differs at {place}: the file has {in_file}, the replay gives {by_replay}.")


def _differences(path: str, found: object, expected: object) -> Iterator[tuple[str, str, str]]:
    if isinstance(found, dict) and isinstance(expected, dict):
        for field in expected | found:
            inner = f"{path}.{field if field in expected else quote(field)}"
            yield from _differences(inner, found.get(field, _ABSENT), expected.get(field, _ABSENT))
    elif isinstance(found, list) and isinstance(expected, list):
        for place, pair in enumerate(zip_longest(found, expected, fillvalue=_ABSENT)):
            yield from _differences(f"{path}[{place}]", *pair)
    # To Python, True is 1.
    elif found != expected or type(found) is not type(expected):
        yield path, _shown(found), _shown(expected)


def _shown(value: object) -> str:
    if isinstance(value, dict) and "kind" in value:
        return f"the event {quote(value['kind'])}"
    return "nothing" if value is _ABSENT else quote(value)
