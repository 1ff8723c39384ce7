from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import deleting, exporting, registered, renamed, reporting
from economy.signals import auditing
from gameplay import audit, bot_records, personal_data, renaming
from gameplay.ladder import climbing
from gameplay.matches import access
from gameplay.models import Match, Seat
from gameplay.signals import match_ended


@receiver(match_ended)
def count_against_the_bots(match: Match, seats: list[Seat], **_: Any) -> None:
    bot_records.add(match=match, seats=seats)
    climbing.settle(match)


@receiver(deleting)
def erase(user: User, **_: Any) -> None:
    personal_data.erase(user=user)


@receiver([registered, renamed, deleting])
def show_new_name(user: User, **_: Any) -> None:
    renaming.tell_tables(user)


@receiver(exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return personal_data.export(user)


@receiver(auditing)
def check_pots(**_: Any) -> list[str]:
    return audit.findings()


@receiver(reporting)
def give_evidence(reporter: User, subject: User, **_: Any) -> dict[str, int]:
    match_id = access.last_met_in(reporter, subject)
    return {"match_id": match_id} if match_id else {}
