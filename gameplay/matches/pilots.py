"""Keeps each seat's tally, and plans when the bots act."""

from random import Random

from django.conf import settings

from gameplay import bots
from gameplay.engine import Game
from gameplay.engine.commands import DECISIONS
from gameplay.matches.snapshot import Facts, Pilot, Plan

TIME_OUTS_BEFORE_AUTOPILOT = 2
# A bot acts this long before its deadline at the latest.
BOT_MARGIN_MS = 1000


def tallied(pilots: tuple[Pilot, ...], step: Facts) -> tuple[Pilot, ...]:
    after = list(pilots)
    if step.seat is not None and step.command and step.command["do"] in DECISIONS:
        pilot = after[step.seat]
        after[step.seat] = pilot._replace(
            time_outs_in_a_row=0,
            decisions=pilot.decisions + 1,
            autopilot_decisions=pilot.autopilot_decisions + pilot.autopilot,
        )
    for event in step.events:
        if "seat" not in event:
            continue
        seat, pilot = event["seat"], after[event["seat"]]
        match event["kind"]:
            case "timed_out":
                after[seat] = pilot._replace(
                    time_outs_in_a_row=pilot.time_outs_in_a_row + 1, decisions=pilot.decisions + 1
                )
            case "challenged":
                after[seat] = pilot._replace(
                    challenges=pilot.challenges + 1, challenges_won=pilot.challenges_won + event["bluff"]
                )
                if not event["bluff"]:
                    honest = after[event["target"]]
                    after[event["target"]] = honest._replace(
                        challenges_survived=honest.challenges_survived + 1
                    )
            case "caught":
                after[seat] = pilot._replace(catches=pilot.catches + 1)
            case "autopilot" | "back":
                after[seat] = pilot._replace(autopilot=event["kind"] == "autopilot", time_outs_in_a_row=0)
    return tuple(after)


def planned(plans: tuple[Plan, ...], game: Game, pilots: tuple[Pilot, ...], step: Facts) -> tuple[Plan, ...]:
    """The plans that still stand after `step`, and those that it gives rise to."""
    if game.over or not any(pilot.level for pilot in pilots):
        return ()
    rng = chance(game, "plan")
    catches = [
        plan
        for plan in plans
        if plan.target is not None and game.is_exposed(plan.target, max(plan.at, step.at))
    ]
    for event in step.events:
        if event["kind"] == "exposed":
            catches = [plan for plan in catches if plan.target != event["seat"]]
            catches += _first_catch(game, pilots, event["seat"], rng)
    if not pilots[game.turn].level:
        return tuple(catches)
    same_decision = all(event["kind"] != "decision" for event in step.events)
    standing = [plan for plan in plans if plan.target is None and same_decision]
    return (*catches, *(standing or [_turn_plan(game, step.at, rng)]))


def chance(game: Game, purpose: str) -> Random:
    """Random hashes its seed, so what a bot does gives the deal's seed away no more than the cards do."""
    return Random(game.seed + f"{purpose}:{game.decision}:{game.now}".encode())


def _turn_plan(game: Game, now: int, rng: Random) -> Plan:
    at = now + bots.pause(rng, round(settings.UNO_BOT_DELAY_SECONDS * 1000))
    if game.deadline < game.clocks.match:
        at = min(at, game.deadline - BOT_MARGIN_MS)
    return Plan(max(at, now + 1), game.turn)


def _first_catch(game: Game, pilots: tuple[Pilot, ...], target: int, rng: Random) -> list[Plan]:
    noticed = [
        Plan(game.now + delay, seat, target)
        for seat, pilot in enumerate(pilots)
        if pilot.bot_level and not game.rules.are_partners(seat, target)
        if (delay := bots.catch_delay(pilot.bot_level, rng)) is not None
    ]
    return sorted(noticed)[:1]
