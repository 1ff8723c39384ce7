"""A finished match, step by step, with every hand open."""

from random import Random
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.refusals import Refusal
from gameplay import bots, engine, upgrades
from gameplay.engine import history
from gameplay.engine.commands import DECISIONS
from gameplay.matches import access, store
from gameplay.matches.seat_states import tallied
from gameplay.matches.snapshot import SeatState, StepRecord
from gameplay.matches.table_view import Lineup, TableView
from gameplay.models import Match, Step
from gameplay.modes import MODES

ADVISER = "hard"
PRUNED = _("The moves of this old match have been removed, so it has no replay or download.")


class Advice(NamedTuple):
    suggested: engine.Command
    made: engine.Command | None  # None if the decision timed out, or the match ended first
    by_autopilot: bool


def finished_match(match_id: int, viewer: User | AnonymousUser) -> Match:
    """Raises Refusal: the seed and the hands of a live match go to nobody."""
    match = access.visible_match(match_id, viewer)
    if match.is_live:
        raise Refusal(
            "not_over", _("This match is still being played. Come back when it is over."), status=403
        )
    if match.status == Match.Status.VOID:
        raise Refusal("void", _("This match was void, so there is nothing to replay."), status=404)
    if MODES[match.mode].arranged:
        raise Refusal(
            "arranged", _("These cards were laid out and not dealt, so nothing is kept."), status=404
        )
    return match


def steps_of(match: Match) -> list[Step]:
    """Raises Refusal. It goes by the steps and not by `pruned_at`, which may have been read too early."""
    if steps := list(match.steps.all()):
        upgrades.complete_events(event for step in steps for event in step.events)
        return steps
    raise Refusal("pruned", PRUNED, status=410)


class Replay:
    """Moments are numbered by version, from 0 (the deal) to `last`."""

    def __init__(self, match: Match, viewer_id: int | None) -> None:
        final = store.snapshot_of(match)
        self.lineup, self.result = Lineup.of(match), final.result
        self.seat = self.lineup.seat_of(viewer_id)
        self.steps = steps_of(match)
        self.last = len(self.steps) - 1
        self._games: list[engine.Game] = []
        self._autopilot: list[tuple[bool, ...]] = []
        game, states = history.before_the_deal(final.game), (SeatState(),) * len(final.seat_states)
        for step in self.steps:
            game = history.after(game, step.at, step.events)
            states = tallied(states, StepRecord(step.at, step.seat, step.command, step.events))
            self._games.append(game)
            self._autopilot.append(tuple(state.autopilot for state in states))

    def table(self, moment: int) -> TableView:
        game, seats = self._games[moment], range(len(self.lineup.players))
        view = engine.view_for(game, self.seat, game.now)
        view = view._replace(hands=tuple(map(game.rules.deck.in_order, game.hands)), moves=())
        events = [engine.redact(event, seats) for event in self.steps[moment].events]
        result = self.result if game.over else ()
        return TableView(self.lineup, moment, view, self._autopilot[moment], events, result, void=False)

    def advice(self, moment: int) -> Advice | None:
        """At the viewer's own decisions, from no more than the viewer knew then."""
        game = self._games[moment]
        if game.over or game.turn != self.seat:
            return None
        view = engine.view_for(game, self.seat, game.now)
        so_far = (event for step in self.steps[: moment + 1] for event in step.events)
        memory = bots.Memory.of(view, [engine.redact(event, view.open_seats) for event in so_far])
        suggested, step = bots.choose(ADVISER, view, memory, Random(0))[-1], self._next_decision(moment)
        if step is None or step.command is None:
            return Advice(suggested, None, by_autopilot=False)
        return Advice(suggested, engine.Command(**step.command), self._autopilot[step.version][game.turn])

    def _next_decision(self, moment: int) -> Step | None:
        for step in self.steps[moment + 1 :]:
            if step.events[0]["kind"] == "timed_out":
                break
            if step.command and step.command["do"] in DECISIONS:
                # Someone may have jumped in first.
                return step if step.seat == self.seat else None
        return None
