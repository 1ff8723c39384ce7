"""Where allauth asks the site to decide."""

import logging
import re
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth import user_logged_out
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import limits, logins
from accounts.auth import credentials
from accounts.club import site
from accounts.identity import names
from accounts.models import User
from accounts.moderation import name_policy, notices
from core.refusals import Refusal

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = names.tidy(username)
        names.validate_username(username)
        name_policy.validate(username)
        if not shallow and User.objects.named(username).exists():
            raise ValidationError(names.TAKEN)
        return username

    def is_safe_url(self, url: str) -> bool:
        # Allauth's own raises on a malformed address, and trusts every allowed host.
        return url.isprintable() and url_has_allowed_host_and_scheme(url, self.request.get_host())

    def set_password(self, user: User, password: str) -> None:
        logins.set_password(user=user, password=password)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

    def login(self, request: HttpRequest, user: User) -> None:
        # Django drops the guest's session without a word, and their seat in a room would wait for them.
        if request.user.is_authenticated and request.user != user:
            user_logged_out.send(User, request=request, user=request.user)
        super().login(request, user)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _public(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _public(super().get_email_confirmation_url(request, emailconfirmation))

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        return notices.suspension_page(request, user, status=403)

    def format_email_subject(self, subject: str) -> str:
        return f"[{site.current().title}] {subject}"

    def count_mail(self, email: str) -> None:
        # Most mailboxes take their address with any "+tag".
        limits.MAILS.take(credentials.hash_token(re.sub(r"\+.*@", "@", email)))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        self.count_mail(email)
        try:
            super().send_mail(template_prefix, email, context | {"club": site.current()})
        except OSError as error:
            logger.error("The mail server did not take a message: %r", error)
            message = _("The site could not send the e-mail. Try again later, or ask whoever runs it.")
            raise Refusal("mail_failed", message, status=503) from None


def _public(url: str) -> str:
    return settings.UNO_PUBLIC_URL + urlsplit(url).path if settings.UNO_PUBLIC_URL else url
