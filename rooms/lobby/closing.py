"""The end of a room: by standing empty, or by a moderator's word."""

from accounts.models import Act, User
from accounts.moderation import log
from core import clock
from gameplay import steering
from gameplay.matches.orders import CALL_TIME
from rooms import programmes
from rooms.lobby import changes, invitations, leaving, require, results
from rooms.models import Member, Room


def expire(room: Room) -> None:
    """The caller holds the room. Only the row stays, so that an old link can say what became of it."""
    for member in room.everyone():
        leaving.unseat(room, member, Member.State.LEFT)
    invitations.withdraw(room.invitations.all())
    room.members.all().delete()
    room.chat_messages.all().delete()
    programmes.of(room).end()
    room.expired, room.host, room.rule_names, room.offer = True, None, [], {}
    room.match, room.playing, room.series, room.tournament, room.listed = None, False, None, None, False


def close(*, room: Room, by: User, reason: str) -> None:
    """A match for gold is played out, so that none is lost. Any other ends by points."""
    _end_free_play(room)
    with changes.changing(room.pk) as room:
        if room.expired:
            return
        # One may have begun just now, and its tables would outlive the room.
        require.no_tournament(room)
        log.record(Act.Kind.CLOSE_ROOM, subject=room.host, by=by, reason=reason, detail=room.spaced_code)
        # An empty room deals nothing, whoever is ready as the others go.
        room.closed, room.starts_at, room.empty_since = True, None, clock.now()
        for member in room.members.filter(state__in=Member.NOT_PUT_OUT):
            leaving.put_out(room, member)
        expire(room)


def _end_free_play(room: Room) -> None:
    with changes.changing(room.pk) as room:
        programmes.of(room).stop()
    if not room.for_gold:
        steering.order_all(match_ids=programmes.of(room).live_match_ids(), command=CALL_TIME)
        results.catch_up(room)
