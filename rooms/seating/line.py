"""Watchers who wait for a seat. The caller holds the room."""

from rooms.models import Member, Room
from rooms.seating import belonging, sides


def move_up(room: Room) -> None:
    """Seats those who have waited longest, as far as there is room."""
    in_line = room.members.filter(state=Member.State.IN, in_line_since__isnull=False)
    for member in in_line.order_by("in_line_since", "pk"):
        if not room.free_seats(roster := room.roster()):
            return
        seat(room, member, roster)


def seat(room: Room, member: Member, roster: list[Member]) -> None:
    fields = {"watching": False, "in_line_since": None, "sits_out": False, "ready": False}
    Member.objects.filter(pk=member.pk).update(**fields, side=sides.emptier(roster))
    if room.group and member.user:
        belonging.enrol(room.group, member.user, has_sat=True)
