"""A series as its pages and the API show it."""

from typing import Any

from django.utils.translation import gettext as _

from gameplay.slots import RunningTotals
from gameplay.table import board
from rooms import graphs
from rooms.models import Room
from rooms.models.programmes import Series
from rooms.programmes.base import Scoreboard
from rooms.programmes.series.scores import scores_of


class SeriesScoreboard(Scoreboard):
    TEMPLATES = {"next": "rooms/series/next.html", "controls": "rooms/series/controls.html"}

    def __init__(self, room: Room, series: Series) -> None:
        super().__init__(room)
        self.series = series

    def board(self) -> board.Board:
        return board_of(self.series)

    def context(self) -> dict[str, Any]:
        return {"series": self.series, "scores": scores_of(self.series)}

    def as_json(self) -> dict[str, Any]:
        scores = scores_of(self.series)
        series = {
            "target": self.series.target,
            "hands": len(scores.hands),
            "totals": {each.name: each.total for each in scores.players},
            "winners": [each.name for each in scores.leaders] if self.series.ended_at else [],
        }
        return {"series": series}


def of_match(match_id: int) -> Series | None:
    return Series.objects.filter(hands__match=match_id).first()


def running_totals(match_id: int) -> RunningTotals | None:
    if (series := of_match(match_id)) is None:
        return None
    scores = scores_of(series, up_to=match_id)
    return RunningTotals(caption(series, len(scores.hands) + 1), [each.total for each in scores.at(match_id)])


def caption(series: Series, hand: int) -> str:
    return _("Hand %(hand)d · first to %(target)d") % {"hand": hand, "target": series.target}


def after_hand(match_id: int, user_id: int | None) -> tuple[str, dict[str, Any]] | None:
    if (series := of_match(match_id)) is None:
        return None
    scores = scores_of(series, up_to=match_id)
    later = series.hands.filter(match__gt=match_id, match__seats__rank__isnull=False)
    is_the_end = series.ended_at is not None and not later.exists()
    top = max(series.target, scores.players[0].total)
    champions = scores.leaders if is_the_end else []
    return "rooms/series/scoreboard.html", {
        "series": series,
        "scores": scores,
        "caption": caption(series, len(scores.hands)),
        "champions": champions,
        "is_champion": any(each.latest.user_id == user_id for each in champions),
        "board": board_of(series) if is_the_end else None,
        "lines": [graphs.line(each.name, each.totals, top=top) for each in scores.players],
        "goal": f"{100 - 100 * series.target / top:.1f}",
    }


def board_of(series: Series) -> board.Board:
    scores = scores_of(series)
    totals = [each.total for each in scores.players]
    # Partners take one place between them.
    if any(room.teams for room in Room.objects.filter(series=series)):
        totals = list(dict.fromkeys(totals))
    places = [
        board.Place(totals.index(each.total) + 1, each.name, each.latest.avatar, str(each.total))
        for each in scores.players
    ]
    title = board.headline([each.name for each in scores.leaders]) if series.ended_at else _("Standings")
    return board.Board(title, caption(series, len(scores.hands)), places)
