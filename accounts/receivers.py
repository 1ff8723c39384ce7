from typing import Any

from allauth.account.signals import user_logged_in
from allauth.socialaccount.models import SocialLogin
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from accounts import logins, signals
from accounts.auth import wrong_passwords
from accounts.models import User
from accounts.notifications import devices
from accounts.sso import vouching


# Every log-out and change of one's own password, the admin's too, deletes a session.
# Django's user_logged_out would come too early: the session is still there.
@receiver(post_delete, sender=Session)
def close_sockets(instance: Session, **_: Any) -> None:
    logins.close_sockets_of(session=instance)


@receiver(user_logged_in)
def mark_browser(response: HttpResponse, user: User, **_: Any) -> None:
    wrong_passwords.mark_browser(response, user)


@receiver(user_logged_in)
def note_provider(request: HttpRequest, sociallogin: SocialLogin | None = None, **_: Any) -> None:
    if sociallogin:
        vouching.note_login(request=request, account=sociallogin.account)


@receiver(signals.suspending)
def end_notifications(user: User, **_: Any) -> None:
    devices.forget(user=user)
