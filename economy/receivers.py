from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from economy import personal_data
from economy.ledger import books, triggers


@receiver(signals.registered)
def open_wallet(user: User, **_: Any) -> None:
    books.open_wallet(user=user)


@receiver(signals.deleting)
def erase(user: User, **_: Any) -> None:
    personal_data.erase(user=user)


@receiver(signals.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return personal_data.export(user)


def guard_ledger(using: str, **_: Any) -> None:
    triggers.install(using=using)
