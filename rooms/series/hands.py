"""Moves a series on. The caller holds the room, so each step is taken once, and a restart loses none."""

from datetime import datetime, timedelta

from core import clock
from gameplay.matches import dealing
from gameplay.matches.seats import live_matches
from gameplay.models import Match, Seat
from rooms.lobby import sides, table
from rooms.lobby.table import HELD_AT_MOST, RETURN_WAIT
from rooms.models import FEWEST_SEATS, Hand, Member, Room, Series
from rooms.series import standings

BETWEEN_HANDS = timedelta(seconds=10)


def begin(match: Match, *, target: int) -> Series:
    series = Series.objects.create(target=target)
    Hand.objects.create(series=series, match=match)
    return series


def count_in(room: Room, series: Series, match: Match, seats: list[Seat]) -> None:
    """Its hand has ended."""
    is_void = match.status == Match.Status.VOID
    if series.stopping or not (is_void or _goes_on(room, series, match, seats)):
        end(series)
    else:
        _schedule(series, BETWEEN_HANDS)


def tend(room: Room, series: Series, *, up_since: datetime) -> None:
    now = clock.now()
    if not series.next_hand_at or series.next_hand_at > now:
        return
    if series.held or room.empty_since:
        end(series)
    elif now < up_since + RETURN_WAIT:
        _schedule(series, up_since + RETURN_WAIT - now)
    else:
        try:
            deal_next(room)
        except (dealing.NotDealing, dealing.AlreadyPlaying):
            _schedule(series, BETWEEN_HANDS)


def deal_next(room: Room) -> None:
    series = room.running_series
    assert series
    present = table.players_among(room.roster())
    stand_ins = _stand_ins(room, present)
    players = sorted(present + stand_ins, key=lambda each: (each.joined_at, each.pk))
    if not (sides.are_even(players) if room.teams else len(players) >= FEWEST_SEATS):
        end(series)
        return
    busy = live_matches([each.user_id for each in present if each.user_id])
    absences: dict[int, dealing.Absence] = {each.pk: "autopilot" for each in present if not each.is_here}
    absences |= {each.pk: "gave_up" for each in players if each in stand_ins or each.user_id in busy}
    Hand.objects.create(series=series, match=table.deal(room, players, absences))
    series.next_hand_at, series.held = None, False
    series.save()


def hold(series: Series, *, held: bool) -> None:
    """A break between two hands."""
    if series.held != held:
        series.held = held
        _schedule(series, HELD_AT_MOST if held else BETWEEN_HANDS)


def end(series: Series) -> None:
    series.ended_at, series.next_hand_at, series.held = clock.now(), None, False
    series.save()


def _schedule(series: Series, wait: timedelta) -> None:
    series.next_hand_at = clock.now() + wait
    series.save()


def _goes_on(room: Room, series: Series, match: Match, seats: list[Seat]) -> bool:
    someone_acted = table.someone_acted(room, match, seats)
    leaders = standings.race(series).leaders
    one_side = len(leaders) == 1 or _are_partners(room, [each.latest for each in leaders])
    return someone_acted and not (leaders[0].total >= series.target and one_side)


def _are_partners(room: Room, seats: list[Seat]) -> bool:
    """A leaver's seat is of an earlier hand, and its number may be someone else's by now."""
    at_one_table = len({seat.match_id for seat in seats}) == 1
    return at_one_table and {seat.number for seat in seats} == set(room.rules.side_of(seats[0].number))


def _stand_ins(room: Room, present: list[Member]) -> list[Member]:
    """Those of the last hand who have left or sit out, but without whom the next could not be dealt."""
    last_seats = Seat.objects.filter(match=room.match_id).values("user")
    welcome = room.members.filter(state__in=[Member.State.IN, Member.State.LEFT])
    missing = welcome.filter(user__in=last_seats).exclude(pk__in=[each.pk for each in present])
    candidates = list(missing.select_related("user"))
    if not room.teams:
        return candidates[: max(0, FEWEST_SEATS - len(present))]
    return [
        member
        for there, gone in zip(sides.split(present), sides.split(candidates), strict=True)
        for member in gone[: max(0, sides.PER_SIDE - len(there))]
    ]
