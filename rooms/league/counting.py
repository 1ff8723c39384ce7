"""Stores a room's results, and adds them to its group's scores. The caller holds the room."""

from collections.abc import Collection
from typing import NamedTuple

from accounts.models import User
from economy.rankings.standings import is_win
from gameplay import engine
from gameplay.matches import store
from gameplay.models import Match, Seat
from rooms.league import periods
from rooms.models import Room
from rooms.models.groups import Group, Period, RoomResult, Score

GRAPH_STEPS = 30


class Finish(NamedTuple):
    user: int
    rank: int  # among the people, with the bots left out
    mostly_autopilot: bool


def count_match(room: Room, match: Match, seats: list[Seat]) -> None:
    ranks = {seat: seat.rank for seat in seats if seat.rank and not seat.is_bot}
    if len(ranks) < 2:
        return
    states = store.load(match.pk).seat_states
    finishes = [
        [
            seat.user_id,
            1 + sum(other < rank for other in ranks.values()),
            states[seat.number].mostly_autopilot,
        ]
        for seat, rank in ranks.items()
    ]
    _record(room, RoomResult(room=room, match=match, people=finishes))


def count_title(room: Room, *, winners: Collection[int], match_ids: Collection[int]) -> None:
    """Only if people have met in it, since bots are always at hand."""
    if winners and RoomResult.objects.filter(match__in=match_ids).exists():
        _record(room, RoomResult(room=room, people=sorted(winners)))


def count_so_far(room: Room, group: Group) -> None:
    """For a room that has just been kept."""
    for result in room.results.select_related("match").defer("match__snapshot"):
        add(group, result)


def _record(room: Room, result: RoomResult) -> None:
    result.save()
    if room.group:
        add(room.group, result)


def add(group: Group, result: RoomResult) -> None:
    if result.match:
        _date(group, result.match)
        finishes = [Finish(*each) for each in result.people]
        scores = _scores(group, [each.user for each in finishes])
        for score in scores:
            _add_match(
                score, finishes, group.evening_matches if score.period == Period.EVENING else group.evening
            )
    else:
        scores = _scores(group, result.people)
        for score in scores:
            score.titles += 1
    Score.objects.bulk_create(
        scores,
        update_conflicts=True,
        unique_fields=["group", "period", "first_day", "user"],
        update_fields=["gained", "played", "wins", "titles", "ahead_of", "trail"],
    )


def _date(group: Group, match: Match) -> None:
    """Puts the match in the latest evening, or begins another with it."""
    assert match.ended_at
    if not periods.is_evening_on(group, match.dealt_at):
        group.scores.filter(period=Period.EVENING).delete()
        group.evening, group.evening_matches = group.evening + 1, 0
        group.evening_day = periods.day_of(group, match.dealt_at)
    group.evening_matches += 1
    group.last_played_at = max(match.ended_at, group.last_played_at or match.ended_at)
    group.save(update_fields=["evening", "evening_matches", "evening_day", "last_played_at"])


def _scores(group: Group, user_ids: list[int]) -> list[Score]:
    """Those that the latest evening adds to. They have no ids, so that one statement can save old and new."""
    assert group.evening_day
    spans = [(period, periods.first_day(period, group.evening_day)) for period in Period]
    stored = group.scores.filter(
        period__in=Period, first_day__in={day for _period, day in spans}, user__in=user_ids
    )
    known = {(each.period, each.first_day, each.user_id): each for each in stored}
    living = User.objects.filter(pk__in=user_ids).exclude(kind=User.Kind.DELETED).values_list("pk", flat=True)
    scores = [
        known.get((period, day, user_id)) or Score(group=group, period=period, first_day=day, user_id=user_id)
        for user_id in living
        for period, day in spans
    ]
    for score in scores:
        score.pk = None
    return scores


def _add_match(score: Score, finishes: list[Finish], step: int) -> None:
    ranks, own = [each.rank for each in finishes], [each.user for each in finishes].index(score.user_id)
    score.played += 1
    if not finishes[own].mostly_autopilot:
        score.gained += engine.gains(ranks)[own]
        score.wins += is_win(ranks, own)
        for other in (str(each.user) for each in finishes if each.rank > ranks[own]):
            score.ahead_of[other] = score.ahead_of.get(other, 0) + 1
    earlier = [each for each in score.trail if each[0] < step]
    score.trail = [*earlier[-GRAPH_STEPS:], [step, score.gained]]
