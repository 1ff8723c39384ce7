"""A member's address. `User.email` can reset their password, so a new one waits until it is confirmed."""

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from core.refusals import Refusal


def waiting(user: User) -> EmailAddress | None:
    # During a reset, allauth puts a copy of their own address among these.
    return EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email).first()


def latest(user: User) -> str:
    """The one that they gave last, confirmed or not."""
    return str((waiting(user) or user).email)


@transaction.atomic
def propose(*, user: User, email: str) -> None:
    """Their present address goes on working until the new one is confirmed. An empty one removes both."""
    (user,) = User.objects.lock(user)
    email = User.objects.normalize_email(email)
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    if not email:
        User.objects.filter(pk=user.pk).update(email="")
    elif user.is_member:
        EmailAddress.objects.get_or_create(user=user, email=email)


def send_confirmation(request: HttpRequest, user: User) -> None:
    """If an address is waiting. It stays when no mail can be sent, and a message says how it went."""
    if (address := waiting(user)) is None:
        return
    if not settings.EMAIL_URL:
        messages.warning(request, _("This site cannot send e-mail, so the address cannot be confirmed yet."))
        return
    try:
        limits.CONFIRMATIONS.take(user.pk)
        address.send_confirmation(request)
    except Refusal as refusal:
        advice = _("Settings can send the link again.")
        messages.warning(request, f"{refusal.message} {advice}")
    else:
        messages.success(
            request, _("A link to confirm it is on its way to %(email)s.") % {"email": address.email}
        )


def confirmation_for(user: User, key: str) -> EmailConfirmationHMAC | None:
    """A link serves only in the account's own log-in, which the reader of a mistyped address lacks."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    return confirmation if confirmation and confirmation.email_address.user_id == user.pk else None


@transaction.atomic
def confirm(*, request: HttpRequest, user: User, key: str) -> bool:
    User.objects.lock(user)
    confirmation = confirmation_for(user, key)
    return bool(confirmation and confirmation.confirm(request))


def send_resets(*, email: str) -> None:
    """One mail, with a link for each account: a family or a class may share an address."""
    email, adapter = User.objects.normalize_email(email), get_adapter()
    users = User.objects.members().filter(email=email).order_by("folded_name")
    keys = {
        user.name: f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}" for user in users
    }
    if keys:
        links = [(name, adapter.get_reset_password_from_key_url(key)) for name, key in keys.items()]
        adapter.send_mail("account/email/password_reset_key", email, {"links": links})
    else:
        # Or the limit would tell who has an account.
        adapter.count_mail(email)
