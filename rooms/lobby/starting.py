"""Getting ready for a room's next deal, and asking for it."""

import uuid
from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.models import User
from core import clock
from core.refusals import Refusal
from gameplay import removal
from rooms import programmes
from rooms.lobby import changes, require
from rooms.models import Member, Room
from rooms.seating import table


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
    if room.playing or room.empty_since or room.keeps_seats:
        return
    programme, players = programmes.of(room), table.players_among(room.roster())
    if table.unready(players):
        return
    # Only the host begins something new.
    is_asked_for = any(each.ready and (room.running or each.is_host) for each in players)
    if is_asked_for and (room.running or not programme.obstacle(players)):
        programme.deal(players)


def stop_waiting(room: Room) -> None:
    """For when someone has stepped out, who may have been the last to be waited for."""
    # A refused deal is no reason to refuse their going. The host has Start.
    with suppress(Refusal):
        deal_if_all_are_ready(room)


def sit_out(*, room: Room, user: User, out: bool) -> None:
    with changes.by_member(room, user) as (room, member):
        require.no_seat_kept(room, member)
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
        programme, players = programmes.of(room), table.players_among(room.roster())
        waiting = [] if room.starts_at else table.unready(players)
        if only_ready:
            players, waiting = [each for each in players if each.is_ready], []
        if refusal := programme.obstacle(players):
            raise refusal
        if waiting:
            raise Refusal(
                "not_ready", _("Not ready yet: %(names)s.") % {"names": table.listed(waiting)}, status=409
            )
        left_out = room.members.filter(state=Member.State.IN).exclude(pk__in=[each.pk for each in players])
        left_out.update(sits_out=True, ready=False)
        programme.deal(players)
    return room


def _agree(room: Room, member: Member, terms: int, on_the_way: bool = False) -> None:
    require.no_match(room)
    require.no_tournament(room)
    if terms != room.terms:
        raise Refusal("terms_changed", _("The room's settings have changed. Have another look."), status=409)
    if member.user and not member.watching:
        removal.release_if_unneeded(user=member.user)
    page = member.page if member.page and not on_the_way else uuid.uuid4()
    room.members.filter(pk=member.pk).update(ready=True, page=page, seen_at=clock.now())
