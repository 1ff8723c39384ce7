"""Getting ready for a room's match, and its deal."""

import uuid
from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.identity.names import in_a_row
from accounts.models import User
from core import clock
from core.refusals import Refusal
from economy.settlement import entries
from gameplay.matches import dealing
from gameplay.models import Seat
from rooms.lobby import changes, require, sides, table
from rooms.models import FEWEST_SEATS, Member, Room
from rooms.series import hands
from rooms.tournaments import entrants, rounds

MOST_LISTED = 4


def get_ready(*, room: Room, user: User, terms: int, on_the_way: bool = False) -> Room:
    """A host who is ready has asked to start, so the last one to get ready sets off the deal.

    `on_the_way` is for a page that closes as it asks, such as the result: its closing takes nothing back.
    """
    with changes.by_member(room, user) as (room, member):
        if member.watching:
            raise Refusal("watching", _("You are watching. Take a seat first."), status=409)
        _agree(room, member, terms, on_the_way)
        room.members.filter(pk=member.pk).update(sits_out=False)
        deal_if_all_are_ready(room)
    return room


def deal_if_all_are_ready(room: Room) -> None:
    """The caller holds the room."""
    if room.playing or room.empty_since or room.is_kept:
        return
    players = table.players_among(room.roster())
    if room.running_series:
        if not unready(players) and any(each.ready for each in players):
            hands.deal_next(room)
    elif any(each.user_id == room.host_id for each in players) and not (
        unready(players) or obstacle(room, players)
    ):
        _deal(room, players)


def stop_waiting(room: Room) -> None:
    """For when someone has stepped out, who may have been the last to be waited for."""
    # A refused deal is no reason to refuse their going. The host has Start.
    with suppress(Refusal):
        deal_if_all_are_ready(room)


def sit_out(*, room: Room, user: User, out: bool) -> None:
    with changes.by_member(room, user) as (room, member):
        entrants.require_not_playing_on(room, member)
        room.members.filter(pk=member.pk).update(sits_out=out, ready=False)
        stop_waiting(room)


def stand_down(*, room: Room, user: User) -> None:
    with changes.by_member(room, user) as (room, member):
        require.no_match(room)
        room.members.filter(pk=member.pk).update(ready=False)


def start(*, room: Room, host: User, terms: int, only_ready: bool = False) -> Room:
    """A host who sits out or watches may start it for the others. A set time waits for nobody to be ready."""
    with changes.by_host(room, host) as room:
        _agree(room, require.member(room, host), terms)
        players = table.players_among(room.roster())
        waiting = [] if room.starts_at else unready(players)
        if only_ready:
            players, waiting = [each for each in players if each.is_ready], []
        if refusal := obstacle(room, players):
            raise refusal
        if waiting:
            raise Refusal(
                "not_ready", _("Not ready yet: %(names)s.") % {"names": listed(waiting)}, status=409
            )
        left_out = room.members.filter(state=Member.State.IN).exclude(pk__in=[each.pk for each in players])
        left_out.update(sits_out=True, ready=False)
        if room.running_series:
            hands.deal_next(room)
        else:
            _deal(room, players)
    return room


def obstacle(room: Room, roster: list[Member]) -> Refusal | None:
    """What would stop the deal even if everyone were ready."""
    if room.for_a_tournament:
        return rounds.too_few(roster)
    if room.teams and not sides.are_even(roster):
        return Refusal("uneven_sides", _("2v2 needs two players on each side."), status=409)
    if len(roster) < FEWEST_SEATS:
        return Refusal("too_few", _("A match needs two players. Invite someone, or add a bot."), status=409)
    users = [each.user for each in roster if each.user]
    busy = Seat.objects.filter(user__in=users, live=True).values_list("user_id", flat=True)
    if playing := [user for user in users if user.pk in busy]:
        return dealing.AlreadyPlaying(playing)
    if not room.for_gold:
        return None
    if visiting := [each for each in roster if each.user and each.user.is_guest]:
        message = _("Guests hold no gold, so these players must sign up first: %(names)s.")
        return Refusal("guests_hold_no_gold", message % {"names": listed(visiting)}, status=409)
    return entries.shortfall(users)


def unready(roster: list[Member]) -> list[Member]:
    return [each for each in roster if not each.is_ready]


def listed(members: list[Member]) -> str:
    names = in_a_row(each.name for each in members[:MOST_LISTED])
    more = len(members) - MOST_LISTED
    return _("%(names)s and %(more)d more") % {"names": names, "more": more} if more > 0 else names


def _agree(room: Room, member: Member, terms: int, on_the_way: bool = False) -> None:
    require.no_match(room)
    require.no_tournament(room)
    if terms != room.terms:
        raise Refusal("terms_changed", _("The room's settings have changed. Have another look."), status=409)
    page = member.page if member.page and not on_the_way else uuid.uuid4()
    room.members.filter(pk=member.pk).update(ready=True, page=page, seen_at=clock.now())


def _deal(room: Room, players: list[Member]) -> None:
    if room.for_a_tournament:
        rounds.begin(room, players)
        return
    match = table.deal(room, players)
    room.series, room.tournament = hands.begin(match, target=room.target) if room.target else None, None
