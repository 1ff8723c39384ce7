"""Turning notifications on and off for the browser that asks."""

from collections.abc import Callable, Collection
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.notification_models import Device, Notification, NotificationKind
from accounts.notifications import subscriptions
from core import clock
from core.database import one_or_none
from core.refusals import Refusal

# In the session of a browser that has subscribed. It spares all the others a query.
MARK = "notified"


def of_request(request: HttpRequest) -> Device | None:
    if not request.session.get(MARK):
        return None
    return one_or_none(Device.objects.filter(session=request.session.session_key))


@transaction.atomic
def subscribe(*, request: HttpRequest, user: User, text: str) -> None:
    """Asked again, it keeps the choices. Past the limit, the oldest of their devices makes way."""
    subscription = subscriptions.read(text)
    limits.SUBSCRIPTIONS.take(user.pk)
    User.objects.lock(user)
    session_key = request.session.session_key
    Device.objects.filter(endpoint=subscription.endpoint).exclude(session=session_key).delete()
    fields = {
        "user": user,
        "endpoint": subscription.endpoint,
        **subscription.keys.model_dump(),
        "site": split_domain_port(request.get_host())[0],
        "language": get_language(),
        "since": clock.now(),
        "trouble": "",
    }
    Device.objects.update_or_create(session_id=session_key, defaults=fields)
    for surplus in user.devices.order_by("-since", "-pk")[limits.DEVICES_PER_USER :]:
        surplus.delete()
    request.session[MARK] = True


def unsubscribe(*, request: HttpRequest) -> None:
    Device.objects.filter(session=request.session.session_key).delete()
    request.session.pop(MARK, None)


def choose(*, request: HttpRequest, kinds: Collection[str]) -> None:
    if not set(kinds) <= set(NotificationKind.values):
        raise Refusal("malformed", _("The site could not read that message."))
    declined = [kind for kind in NotificationKind.values if kind not in kinds]
    if not Device.objects.filter(session=request.session.session_key).update(declined=declined):
        raise Refusal("not_subscribed", _("Notifications are off on this device."), status=409)


def forget(*, user: User) -> None:
    """Also what is on its way to others with their name in it."""
    user.devices.all().delete()
    Notification.objects.filter(sender=user).delete()


def export(user: User) -> dict[str, Any]:
    return {
        "notifications": [
            {"service": each.service, "kinds": each.kinds, "language": each.language, "since": each.since}
            for each in user.devices.order_by("since")
        ]
    }


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A device follows its browser to a new language, and to a new session of the same person.

    Signing up and changing a password both give one, and are no end of the log-in.
    """

    def following(request: HttpRequest) -> HttpResponse:
        device = of_request(request) if request.method == "POST" else None
        response = get_response(request)
        if device is None:
            return response
        if request.session.session_key != device.session_id and request.user.pk == device.user_id:
            request.session[MARK] = True
            request.session.save()
            device.session_id = str(request.session.session_key)
            device.save()
        chosen = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
        if chosen and chosen.value in dict(settings.LANGUAGES):
            Device.objects.filter(pk=device.pk).update(language=chosen.value)
        return response

    return following
