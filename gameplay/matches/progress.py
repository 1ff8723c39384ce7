"""Works out the steps that orders lead to. It writes nothing: `commit` does that."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from redis import RedisError

from core import crowding
from gameplay import bots, engine
from gameplay.engine import Command, Event, Game, Illegal
from gameplay.engine.commands import DECISIONS
from gameplay.matches import link_notes, pilots
from gameplay.matches.snapshot import Facts, Plan, Snapshot, Wait
from gameplay.matches.uptime import JUMP_MS, SILENCE_MS, Uptime, web_is_up_since
from gameplay.modes import MODES

LEAVE, BACK = Command("leave"), Command("back")
# From `links`, with no seat: all the table's people are there, or all have lost their link.
GATHERED, CUT_OFF = Command("gathered"), Command("cut_off")
VOID_AFTER_MS = 10 * 60 * 1000
RETURN_WAIT_MS = 30_000
# Even on a site that keeps shutting people out, one absentee must not hold a table for ever.
LONGEST_WAIT_MS = 120_000


class Order(NamedTuple):
    """A seat's command, or with none, the clock's call to do whatever is due."""

    match_id: int
    arrived: int  # ms since the epoch
    seat: int | None = None
    command: Command | None = None
    decision: int | None = None
    wait: int | None = None  # the `since` of the wait that GATHERED ends


class DownTooLong(Exception):
    pass


class Progress:
    def __init__(
        self, start: Snapshot, *, now: int, uptime: Callable[[], Uptime], history: Callable[[], list[Event]]
    ) -> None:
        self.latest = start
        self.snapshots: list[Snapshot] = []
        self._uptime = uptime
        self._history = history
        self._now = now

    def take(self, order: Order) -> str | None:
        """Returns the reason if the order is refused. What was due before it has happened even then."""
        if order.seat is None or order.command is None:
            self._tick(order)
            return None
        if not self.latest.over and (
            self._deadline_passed() or self._clock_went_back() or self._not_set_back()
        ):
            uptime = self._uptime()
            if uptime.down and self._long_gone():
                # Only the next pulse can tell a long outage from a jump of the system clock.
                return "not_saved"
            if self._was_interrupted(uptime):
                self._resume(uptime)
            elif self.latest.time_at(order.arrived) >= self.latest.game.deadline:
                self._catch_up()
        try:
            self._obey(order.seat, order.command, order.decision)
        except Illegal as illegal:
            return illegal.reason
        if self.latest.wait and not self.latest.people:
            self._start_clock(self.latest.wait)
        return None

    @property
    def _match_time(self) -> int:
        return max(self.latest.time_at(self._now), self.latest.step.at)

    @property
    def _move_time(self) -> int:
        """A move that was made in time counts from when it shows, so the next seat gets its whole clock."""
        return min(self._match_time, self.latest.game.deadline - 1)

    def _tick(self, order: Order) -> None:
        uptime, wait = self._uptime(), self.latest.wait
        if self.latest.over or uptime.down:
            return
        if self._was_interrupted(uptime):
            self._resume(uptime)
        elif wait and order.command == GATHERED and order.wait == wait.since:
            self._start_clock(wait)
        elif wait:
            self._wait_no_longer_than_due(wait)
        elif order.command == CUT_OFF and not self.latest.was_cut_off:
            self._resume(uptime, was_cut_off=True)
        elif not (uptime.web_in_doubt and self._deadline_passed()):
            self._catch_up()

    def _wait_no_longer_than_due(self, wait: Wait) -> None:
        if wait.until > self._now:
            return
        until = min(crowding.last_seen("shut_out") + wait.patience, wait.since + LONGEST_WAIT_MS)
        if until > self._now:
            self._amend(wait=wait._replace(until=until))
        else:
            self._start_clock(wait)

    def _start_clock(self, wait: Wait) -> None:
        self._amend(wait=None, origin=self._now - wait.time)

    def _deadline_passed(self) -> bool:
        return self._match_time >= self.latest.game.deadline

    def _clock_went_back(self) -> bool:
        return self.latest.stepped_at - self._now > JUMP_MS

    def _not_set_back(self) -> bool:
        """After an outage a move may come before the sweep does. It reads no cache: every move asks."""
        return self.latest.stepped_at < web_is_up_since()

    def _is_kept_out(self) -> bool:
        """Whether the person about to be timed out has lost their link while the site shuts people out."""
        latest = self.latest
        had_a_fresh_start = any(event["kind"] == "resumed" for event in latest.step.events)
        if had_a_fresh_start or not self._deadline_passed() or latest.game.turn not in latest.people:
            return False
        if crowding.last_seen("shut_out") < latest.stepped_at:
            return False
        with suppress(RedisError):
            return any(not each.here for each in link_notes.read(latest, [latest.game.turn]))
        return False

    def _long_gone(self) -> bool:
        return self._now - self.latest.stepped_at > VOID_AFTER_MS

    def _was_interrupted(self, uptime: Uptime) -> bool:
        overdue = self._match_time - self.latest.game.deadline > SILENCE_MS
        was_down = uptime.down or self.latest.stepped_at < uptime.since
        return was_down or overdue or self._clock_went_back() or self._is_kept_out()

    def _resume(self, uptime: Uptime, **changes: Any) -> None:
        if self._long_gone() and not uptime.after_jump:
            raise DownTooLong
        game, events = engine.restart_decision(self.latest.game)
        time = self.latest.wait.time if self.latest.wait else game.now
        wait = Wait(time, self._now, self._now + RETURN_WAIT_MS, RETURN_WAIT_MS)
        self._record(
            game,
            Facts(game.now, None, None, [{"kind": "resumed"}, *events]),
            origin=self._now - time,
            stepped_at=self._now,
            wait=wait if self.latest.people else None,
            **changes,
        )

    def _catch_up(self) -> None:
        while not self.latest.over and self.latest.due_at <= self._now:
            plan = min(self.latest.plans, key=lambda each: each.at, default=None)
            if plan and plan.at < self.latest.game.deadline:
                self._carry_out(plan)
            else:
                self._expire()

    def _expire(self) -> None:
        seat = self.latest.game.turn
        game, events = engine.expire(self.latest.game)
        self._record(game, Facts(game.now, None, None, events))
        pilot = self.latest.pilots[seat]
        if not (game.over or pilot.level) and pilot.time_outs_in_a_row >= pilots.TIME_OUTS_BEFORE_AUTOPILOT:
            self._note(Facts(game.now, None, None, [{"kind": "autopilot", "seat": seat}]))

    def _carry_out(self, plan: Plan) -> None:
        game, at = self.latest.game, self._move_time
        if plan.target is None:
            for command in self._bot_decision(game, at):
                self._apply(plan.seat, command, at)
        else:
            # A catch starts no clock, and the exposure that it was planned for may be ending.
            at = max(plan.at, self.latest.step.at)
            self._apply(plan.seat, Command("catch", target=plan.target), at)

    def _bot_decision(self, game: Game, at: int) -> list[Command]:
        level, view = self.latest.pilots[game.turn].level, engine.view_for(game, game.turn, at)
        events = []
        if bots.needs_memory(level):
            fresh = [event for each in self.snapshots if each.is_a_step for event in each.step.events]
            events = [*self._history(), *fresh]
        open_seats = view.open_seats
        memory = bots.Memory.of(view, [engine.redact(event, open_seats) for event in events])
        return bots.choose(level, view, memory, pilots.chance(game, "move"))

    def _obey(self, seat: int, command: Command, decision: int | None) -> None:
        game, at = self.latest.game, self._move_time
        if self.latest.over:
            raise Illegal("match_over")
        if command == LEAVE and MODES[self.latest.mode].ends_when_left:
            game, events = engine.abandon(game, at)
            self._record(game, Facts(at, seat, command.dump(), [{"kind": "left", "seat": seat}, *events]))
        elif command in (LEAVE, BACK):
            self._set_autopilot(seat, command == LEAVE, command)
        elif command.do in DECISIONS and decision != game.decision:
            raise Illegal("needs_decision" if decision is None else "stale")
        else:
            command = engine.checked(game, seat, command, at)
            self._set_autopilot(seat, False)
            self._apply(seat, command, at)

    def _set_autopilot(self, seat: int, on: bool, command: Command | None = None) -> None:
        if self.latest.pilots[seat].autopilot != on:
            event: Event = {"kind": "autopilot" if on else "back", "seat": seat}
            self._note(Facts(self._move_time, seat, command.dump() if command else None, [event]))

    def _apply(self, seat: int, command: Command, at: int) -> None:
        game, events = engine.apply(self.latest.game, seat, command, at)
        # A repeated call is accepted, and is nothing new.
        if events:
            self._record(game, Facts(game.now, seat, command.dump(), events))

    def _note(self, step: Facts) -> None:
        self._record(self.latest.game, step)

    def _record(self, game: Game, step: Facts, **changes: Any) -> None:
        before = self.latest
        tally = pilots.tallied(before.pilots, step)
        after = Snapshot(
            match_id=before.match_id,
            version=before.version + 1,
            mode=before.mode,
            game=game,
            pilots=tally,
            step=step,
            origin=before.origin,
            stepped_at=max(self._now, before.stepped_at),
            plans=pilots.planned(before.plans, game, tally, step),
            wait=None if game.over else before.wait,
            was_cut_off=before.was_cut_off,
            follows=before.mark,
        )
        self.latest = replace(after, **changes) if changes else after
        self.snapshots.append(self.latest)

    def _amend(self, **changes: Any) -> None:
        """A change to the clock alone. It is saved and announced, but is no step of the game."""
        before = self.latest
        later = max(self._now, before.stepped_at + 1)
        self.latest = replace(before, stepped_at=later, follows=before.mark, **changes)
        self.snapshots.append(self.latest)
