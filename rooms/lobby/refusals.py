"""The refusals that a room gives in more than one place."""

from django.utils.translation import gettext as _

from core.refusals import Refusal
from rooms.models import Room


def expired(room: Room) -> Refusal:
    if room.closed:
        return Refusal("room_expired", _("A moderator has closed this room."), status=410)
    if room.was_a_group:
        return Refusal("room_expired", _("This group has been deleted."), status=410)
    if room.missed_start:
        message = _("This room has expired. Fewer than three players came, so its tournament did not start.")
        return Refusal("room_expired", message, status=410)
    return Refusal("room_expired", _("This room has expired, because everyone had left it."), status=410)


def not_in_room() -> Refusal:
    return Refusal("not_in_room", _("You are not in this room."), status=403)


def unknown() -> Refusal:
    return Refusal("unknown_room", _("There is no room with that code."), status=404)


def not_let_in() -> Refusal:
    return Refusal("not_let_in", _("One of this group’s people must let you in first."), status=403)


def removed() -> Refusal:
    return Refusal("removed", _("The host has removed you from this room."), status=403)


def no_bots_for_gold() -> Refusal:
    return Refusal("no_bots_for_gold", _("Bots cannot sit in a room that plays for gold."), status=409)
