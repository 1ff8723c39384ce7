from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from economy import personal_data
from economy.ledger import books
from economy.shop import catalogue, wardrobe


@receiver(signals.registered)
def open_wallet(user: User, **_: Any) -> None:
    books.open_wallet(user=user)


@receiver(signals.deleting)
def erase(user: User, **_: Any) -> None:
    personal_data.erase(user=user)


@receiver(signals.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return personal_data.export(user)


@receiver(signals.choosing_avatar)
def own_avatars(user: User, **_: Any) -> list[str]:
    owned = wardrobe.owned(user) if user.is_member else []
    return [look.name for look in owned if look.shelf is catalogue.AVATARS]
