from celery import shared_task

from accounts import abandoned_guests, logins
from accounts.moderation import reports, suspension
from accounts.social import presence


@shared_task
def sweep() -> None:
    presence.expire()
    suspension.end_due()
    reports.forget_old()
    logins.forget_expired()
    abandoned_guests.sweep()
