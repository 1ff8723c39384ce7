from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import deleting, exporting
from economy.signals import auditing
from gameplay import audit, personal_data


@receiver(deleting)
def erase(user: User, **_: Any) -> None:
    personal_data.erase(user=user)


@receiver(exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return personal_data.export(user)


@receiver(auditing)
def check_pots(**_: Any) -> list[str]:
    return audit.findings()
