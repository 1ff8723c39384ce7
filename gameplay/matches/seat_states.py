"""Keeps each seat's tally, and plans when the bots act."""

from random import Random

from django.conf import settings

from gameplay import bots
from gameplay.engine import Game
from gameplay.engine.commands import DECISIONS
from gameplay.engine.legal import may_catch, may_jump_in
from gameplay.matches.snapshot import BotPlan, SeatState, StepRecord

TIME_OUTS_BEFORE_AUTOPILOT = 2
# A bot acts this long before its deadline at the latest.
BOT_MARGIN_MS = 1000
# Bots take this much longer over a turn where people need a moment to jump in.
JUMP_IN_PACE = 1.5


def tallied(seat_states: tuple[SeatState, ...], step: StepRecord) -> tuple[SeatState, ...]:
    after = list(seat_states)
    if step.seat is not None and step.command and step.command["do"] in DECISIONS:
        state = after[step.seat]
        after[step.seat] = state._replace(
            time_outs_in_a_row=0,
            decisions=state.decisions + 1,
            autopilot_decisions=state.autopilot_decisions + state.autopilot,
            acted=state.acted or not state.level,
            away_since=None,
        )
    for event in step.events:
        if "seat" not in event:
            continue
        seat, state = event["seat"], after[event["seat"]]
        match event["kind"]:
            case "timed_out":
                after[seat] = state._replace(
                    time_outs_in_a_row=state.time_outs_in_a_row + 1, decisions=state.decisions + 1
                )
            case "challenged":
                after[seat] = state._replace(
                    challenges=state.challenges + 1, challenges_won=state.challenges_won + event["bluff"]
                )
                if not event["bluff"]:
                    honest = after[event["target"]]
                    after[event["target"]] = honest._replace(
                        challenges_survived=honest.challenges_survived + 1
                    )
            case "caught":
                after[seat] = state._replace(catches=state.catches + 1)
            case "finished" | "knocked_out":
                after[seat] = state._replace(out=True, away_since=None)
            case "named" if state.out:
                after[seat] = state._replace(away_since=None)
            case "gave_up" if state.out:
                after[seat] = state._replace(gone=True, away_since=None)
            case "autopilot" | "back" | "gave_up" as kind:
                after[seat] = state._replace(
                    autopilot=kind != "back", gone=kind == "gave_up", time_outs_in_a_row=0, away_since=None
                )
    return tuple(after)


def planned(
    plans: tuple[BotPlan, ...], game: Game, seat_states: tuple[SeatState, ...], step: StepRecord
) -> tuple[BotPlan, ...]:
    """The plans that still stand after `step`, and those that it gives rise to."""
    if game.over or not any(state.level for state in seat_states):
        return ()
    rng = chance(game, "plan")
    catches = [
        plan
        for plan in plans
        if plan.target is not None and may_catch(game, plan.seat, plan.target, max(plan.at, step.at))
    ]
    for event in step.events:
        if event["kind"] == "exposed":
            catches = [plan for plan in catches if plan.target != event["seat"]]
            catches += _first_catch(game, seat_states, event["seat"], rng)
    same_decision = all(event["kind"] != "decision" for event in step.events)
    standing = [plan for plan in plans if plan.target is None] if same_decision else []
    jumps = (
        [plan for plan in standing if plan.special] if same_decision else _first_jump(game, seat_states, rng)
    )
    if not seat_states[game.turn].level:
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


def _first_catch(game: Game, seat_states: tuple[SeatState, ...], target: int, rng: Random) -> list[BotPlan]:
    noticed = [
        BotPlan(game.now + delay, seat, target)
        for seat, state in enumerate(seat_states)
        if state.bot_level and may_catch(game, seat, target, game.now)
        if (delay := bots.LEVELS[state.bot_level].catch.delay(rng)) is not None
    ]
    return sorted(noticed)[:1]


def _first_jump(game: Game, seat_states: tuple[SeatState, ...], rng: Random) -> list[BotPlan]:
    if not game.rules.jump_in:
        return []
    noticed = [
        BotPlan(game.now + delay, seat, special="jump_in")
        for seat, state in enumerate(seat_states)
        if state.bot_level and may_jump_in(game, seat)
        if (delay := bots.LEVELS[state.bot_level].jump.delay(rng)) is not None
    ]
    return sorted(noticed)[:1]
