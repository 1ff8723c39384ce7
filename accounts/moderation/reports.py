"""Making a report, and the queue of those that are open."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, cast

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from accounts import limits, signals
from accounts.models import Act, Report, User
from accounts.moderation import log
from core import clock
from core.refusals import Refusal

KEPT_DAYS = 180
FORGOTTEN_PER_SWEEP = 500


@dataclass(frozen=True)
class Case:
    """The open reports about one person."""

    first: Report
    count: int


def evidence(*, reporter: User, subject: User, message_id: int | None) -> dict[str, Any]:
    """Fields of a Report. They come from the site's own records, never from the reporter."""
    if reporter == subject:
        raise Refusal("yourself", _("You cannot report yourself."))
    found: dict[str, Any] = {}
    asked = signals.reporting.send(User, reporter=reporter, subject=subject, message_id=message_id)
    for _receiver, more in asked:
        found |= cast("dict[str, Any]", more)
    if settings.UNO_PRIVATE and reporter.is_guest and not found:
        # They could otherwise read every member's name off the form.
        raise Http404
    if message_id is not None and "message" not in found:
        raise Refusal("not_found", _("That message is no longer in the chat."), status=404)
    return found | {"name": subject.name}


@transaction.atomic
def submit(*, reporter: User, subject: User, kind: str, note: str, message_id: int | None = None) -> None:
    """The same report, while it is open, is made only once. A further note is added to it."""
    limits.REPORTS.take(reporter.pk)
    User.objects.lock(reporter)
    found = evidence(reporter=reporter, subject=subject, message_id=message_id)
    report, is_new = open_reports().get_or_create(
        reporter=reporter,
        subject=subject,
        kind=kind,
        message=found.pop("message", ""),
        defaults=found | {"note": note, "at": clock.now()},
    )
    if not is_new and note not in report.note:
        report.note = f"{report.note}\n{note}".strip()[: Report.LONGEST_NOTE]
        report.save(update_fields=["note"])


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def open_count() -> int:
    return open_reports().count()


def readable_by(moderator: User) -> QuerySet[Report]:
    """A moderator must not learn who has reported them, or a colleague."""
    if moderator.is_superuser:
        return Report.objects.all()
    return Report.objects.filter(
        subject__is_moderator=False, subject__is_staff=False, subject__is_superuser=False
    )


def waiting_for(moderator: User) -> QuerySet[Report]:
    return readable_by(moderator).filter(closed_at=None)


def queue(moderator: User) -> QuerySet[Report, Any]:
    """For each player, the id of their `first` open report, and the `count`. The longest wait leads."""
    waiting = waiting_for(moderator).values("subject")
    return waiting.annotate(first=Min("pk"), count=Count("pk")).order_by("first")


def cases(part_of_queue: Iterable[dict[str, int]]) -> list[Case]:
    counts = {each["first"]: each["count"] for each in part_of_queue}
    return [
        Case(first, counts[first.pk])
        for first in Report.objects.filter(pk__in=counts).select_related("subject")
    ]


def close(*, subject: User, up_to: int) -> int:
    """Those that the moderator has seen. One that has come since stays open."""
    seen = open_reports().filter(subject=subject, pk__lte=up_to)
    return seen.delete()[0] if subject.is_deleted else seen.update(closed_at=clock.now())


@transaction.atomic
def dismiss(*, subject: User, by: User, up_to: int) -> None:
    # An operator has nobody above them to do it.
    if not by.is_superuser:
        subject = log.lock_subject(subject, by)
    if not close(subject=subject, up_to=up_to):
        raise Refusal("closed_already", _("Those reports are closed already."), status=409)
    log.record(Act.Kind.DISMISS, subject=subject, by=by)


def forget_old() -> None:
    old = Report.objects.filter(closed_at__lt=clock.now() - timedelta(days=KEPT_DAYS))
    # On SQLite even a DELETE of nothing would wait for the writers' lock.
    if ids := list(old.order_by().values_list("pk", flat=True)[:FORGOTTEN_PER_SWEEP]):
        Report.objects.filter(pk__in=ids).delete()
