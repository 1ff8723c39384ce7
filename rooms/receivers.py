from typing import Any

from django.dispatch import receiver

from accounts import signals as accounts
from accounts.models import User
from gameplay import signals as gameplay
from gameplay.models import Seat
from rooms.queue import places


@receiver(gameplay.match_dealt)
def leave_the_queue(seats: list[Seat], **_: Any) -> None:
    places.withdraw(user_ids=[seat.user_id for seat in seats if seat.user_id])


@receiver(accounts.blocked)
def keep_apart(user: User, other: User, **_: Any) -> None:
    places.part(user=user, other_id=other.pk)
