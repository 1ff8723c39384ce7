from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts import logins


# Every log-out and change of one's own password, the admin's too, deletes a session.
# Django's user_logged_out would come too early: the session is still there.
@receiver(post_delete, sender=Session)
def close_sockets(instance: Session, **_: Any) -> None:
    logins.close_sockets_of(session=instance)
