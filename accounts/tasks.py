from celery import shared_task

from accounts import logins, presence


@shared_task
def sweep() -> None:
    presence.expire()
    logins.forget_expired()
