"""A finished match, step by step, with every hand open."""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.refusals import Refusal
from gameplay import engine, upgrades
from gameplay.engine import history
from gameplay.matches import access, store
from gameplay.matches.seat_states import tallied
from gameplay.matches.snapshot import SeatState, StepRecord
from gameplay.matches.table_view import Lineup, TableView
from gameplay.models import Match, Step
from gameplay.modes import MODES

PRUNED = _("The moves of this old match have been removed, so it has no replay or download.")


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


def steps_of(match: Match, most: int | None = None) -> list[Step]:
    """Raises Refusal. It goes by the steps and not by `pruned_at`, which may have been read too early."""
    if steps := list(match.steps.all()[:most]):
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
