from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from accounts import signals as accounts
from accounts.models import User
from accounts.notification_models import Notification
from economy import signals as economy
from gameplay import signals as gameplay
from gameplay.models import Match, Seat, user_ids_of
from rooms import personal_data, removals
from rooms.chat import evidence, muting
from rooms.lobby import breaks, gold, joining, results
from rooms.notifications import truth
from rooms.programmes.tournaments import access
from rooms.queue import tickets


@receiver(gameplay.match_dealt)
def leave_the_queue(seats: list[Seat], **_: Any) -> None:
    tickets.withdraw(user_ids=user_ids_of(seat for seat in seats if seat.live))


@receiver(gameplay.match_ended)
def count_in_the_room(match: Match, seats: list[Seat], **_: Any) -> None:
    results.count(match=match, seats=seats)


@receiver(gameplay.seat_given_up)
def free_seat(match_id: int, user: User, **_: Any) -> None:
    breaks.free_seat(match_id=match_id, user=user)


@receiver(gameplay.looking)
def let_see(match: Match, user: User, **_: Any) -> bool:
    return access.may_see_match(match, user)


@receiver(gameplay.emoting)
def spare_those_who_muted(user: User, match_id: int, **_: Any) -> list[int]:
    return muting.muters_of(user, match_id=match_id)


@receiver(economy.can_pay_changed)
def show_means(user_id: int, **_: Any) -> None:
    gold.show_means(user_id=user_id)


@receiver(accounts.choosing_name)
def keep_names_apart(user: User, name: str, **_: Any) -> None:
    joining.require_free_name(user=user, name=name)


@receiver([accounts.registered, accounts.renamed])
def show_new_name(user: User, **_: Any) -> None:
    joining.show_new_name(user=user)


@receiver(user_logged_out)
def free_guest_seat(user: User | None, **_: Any) -> None:
    removals.log_out(user=user)


@receiver(accounts.blocked)
def keep_apart(user: User, other: User, **_: Any) -> None:
    removals.keep_apart(user=user, blocked=other)


@receiver(accounts.suspending)
def take_out(user: User, **_: Any) -> None:
    removals.take_out(user=user)


@receiver(accounts.reporting)
def give_evidence(reporter: User, subject: User, message_id: int | None, **_: Any) -> dict[str, Any]:
    return evidence.between(reporter=reporter, subject=subject, message_id=message_id)


@receiver(accounts.notifying)
def vouch_for(notification: Notification, **_: Any) -> bool:
    return truth.holds(notification)


@receiver(accounts.pruning)
def wait_for_the_seat(user: User, **_: Any) -> None:
    removals.require_no_place(user=user)


@receiver(accounts.deleting)
def erase(user: User, **_: Any) -> None:
    personal_data.erase(user=user)


@receiver(accounts.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return personal_data.export(user)
