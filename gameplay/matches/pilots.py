"""Keeps each seat's tally, and plans when the bots act."""

from random import Random

from django.conf import settings

from gameplay import bots
from gameplay.engine import Game
from gameplay.engine.commands import DECISIONS
from gameplay.engine.legal import may_jump_in
from gameplay.matches.snapshot import BotPlan, Facts, Pilot

TIME_OUTS_BEFORE_AUTOPILOT = 2
# A bot acts this long before its deadline at the latest.
BOT_MARGIN_MS = 1000
# Bots take this much longer over a turn where people need a moment to jump in.
JUMP_IN_PACE = 1.5


def tallied(pilots: tuple[Pilot, ...], step: Facts) -> tuple[Pilot, ...]:
    after = list(pilots)
    if step.seat is not None and step.command and step.command["do"] in DECISIONS:
        pilot = after[step.seat]
        after[step.seat] = pilot._replace(
            time_outs_in_a_row=0,
            decisions=pilot.decisions + 1,
            autopilot_decisions=pilot.autopilot_decisions + pilot.autopilot,
            acted=pilot.acted or not pilot.level,
            away_since=None,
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
            case "autopilot" | "back" | "gave_up" as kind:
                after[seat] = pilot._replace(
                    autopilot=kind != "back", gone=kind == "gave_up", time_outs_in_a_row=0, away_since=None
                )
    return tuple(after)


def planned(
    plans: tuple[BotPlan, ...], game: Game, pilots: tuple[Pilot, ...], step: Facts
) -> tuple[BotPlan, ...]:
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
    same_decision = all(event["kind"] != "decision" for event in step.events)
    standing = [plan for plan in plans if plan.target is None] if same_decision else []
    jumps = [plan for plan in standing if plan.special] if same_decision else _first_jump(game, pilots, rng)
    if not pilots[game.turn].level:
        return (*catches, *jumps)
    turns = [plan for plan in standing if not plan.special] or [_turn_plan(game, step.at, rng)]
    return (*catches, *jumps, *turns)


def chance(game: Game, purpose: str) -> Random:
    """Random hashes its seed, so what a bot does gives the deal's seed away no more than the cards do."""
    return Random(game.seed + f"{purpose}:{game.decision}:{game.now}".encode())


def _turn_plan(game: Game, now: int, rng: Random) -> BotPlan:
    pace = JUMP_IN_PACE if game.rules.jump_in else 1
    at = now + bots.pause(rng, round(settings.UNO_BOT_DELAY_SECONDS * 1000 * pace))
    if game.deadline < game.clocks.match:
        at = min(at, game.deadline - BOT_MARGIN_MS)
    return BotPlan(max(at, now + 1), game.turn)


def _first_catch(game: Game, pilots: tuple[Pilot, ...], target: int, rng: Random) -> list[BotPlan]:
    noticed = [
        BotPlan(game.now + delay, seat, target)
        for seat, pilot in enumerate(pilots)
        if pilot.bot_level and not game.rules.are_partners(seat, target)
        if (delay := bots.catch_delay(pilot.bot_level, rng)) is not None
    ]
    return sorted(noticed)[:1]


def _first_jump(game: Game, pilots: tuple[Pilot, ...], rng: Random) -> list[BotPlan]:
    if not game.rules.jump_in:
        return []
    noticed = [
        BotPlan(game.now + delay, seat, special="jump_in")
        for seat, pilot in enumerate(pilots)
        if pilot.bot_level and may_jump_in(game, seat)
        if (delay := bots.jump_delay(pilot.bot_level, rng)) is not None
    ]
    return sorted(noticed)[:1]
