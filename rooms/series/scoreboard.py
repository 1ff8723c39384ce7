"""A series as its pages and the API show it."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from gameplay.slots import RunningTotals
from gameplay.table import board
from rooms.models import Room, Series
from rooms.series import standings
from rooms.series.standings import Race, Runner


class Line(NamedTuple):
    """One runner's way, in a box of 100 by 100 that stretches."""

    runner: Runner
    points: str

    @property
    def end(self) -> str:
        return self.points.rpartition(" ")[2]


def of_match(match_id: int) -> Series | None:
    return Series.objects.filter(hands__match=match_id).first()


def running_totals(match_id: int) -> RunningTotals | None:
    if (series := of_match(match_id)) is None:
        return None
    race = standings.race(series, up_to=match_id)
    return RunningTotals(caption(series, len(race.hands) + 1), [each.total for each in race.at(match_id)])


def caption(series: Series, hand: int) -> str:
    return _("Hand %(hand)d · first to %(target)d") % {"hand": hand, "target": series.target}


def after_hand(series: Series, match_id: int) -> dict[str, Any]:
    race = standings.race(series, up_to=match_id)
    later = series.hands.filter(match__gt=match_id, match__seats__rank__isnull=False)
    is_the_end = series.ended_at is not None and not later.exists()
    top = max(series.target, race.runners[0].total)
    return {
        "series": series,
        "race": race,
        "caption": caption(series, len(race.hands)),
        "champions": race.leaders if is_the_end else [],
        "board": board_of(series) if is_the_end else None,
        "lines": _lines(race, top),
        "goal": f"{100 - 100 * series.target / top:.1f}",
    }


def board_of(series: Series) -> board.Board:
    race = standings.race(series)
    totals = [each.total for each in race.runners]
    # Partners take one place between them.
    if any(room.teams for room in Room.objects.filter(series=series)):
        totals = list(dict.fromkeys(totals))
    places = [
        board.Place(totals.index(each.total) + 1, each.name, each.latest.avatar, str(each.total))
        for each in race.runners
    ]
    title = board.headline([each.name for each in race.leaders]) if series.ended_at else _("Standings")
    return board.Board(title, caption(series, len(race.hands)), places)


def as_json(series: Series) -> dict[str, Any]:
    race = standings.race(series)
    return {
        "target": series.target,
        "hands": len(race.hands),
        "totals": {each.name: each.total for each in race.runners},
        "winners": [each.name for each in race.leaders] if series.ended_at else [],
    }


def _lines(race: Race, top: int) -> list[Line]:
    def points(totals: list[int]) -> str:
        spots = ((100 * hand / len(race.hands), 100 - 100 * total / top) for hand, total in enumerate(totals))
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)

    return [Line(runner, points(runner.totals)) for runner in race.runners]
