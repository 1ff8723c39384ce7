"""An operator's way to keep someone out. A member's bots go and come back with them."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import signals
from accounts.identity.sockets import recheck_login
from accounts.models import User
from core.refusals import Refusal


@transaction.atomic
def suspend(*, user: User) -> None:
    (user,) = User.objects.lock(user)
    for account in [user, *user.bots.all()]:
        if account.is_active:
            signals.suspending.send(User, user=account)
            account.is_active = False
            account.save(update_fields=["is_active"])
            recheck_login(account.pk)


@transaction.atomic
def reinstate(*, user: User) -> None:
    (user,) = User.objects.lock(user)
    if user.is_deleted:
        raise Refusal("deleted", _("A deleted account cannot come back."), status=409)
    if user.owner and not user.owner.is_active:
        raise Refusal("owner_suspended", _("This bot's owner is suspended."), status=409)
    User.objects.filter(pk=user.pk).update(is_active=True)
    user.bots.update(is_active=True)
