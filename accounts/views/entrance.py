"""The few places where allauth's pages need a guard in front."""

from functools import wraps
from typing import Any

from allauth.account.utils import get_login_redirect_url
from allauth.account.views import PasswordResetFromKeyView
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import UserRequest, ViewFunction, member_required
from accounts.club import admission
from core.refusals import Refusal


def unless_member(view: ViewFunction) -> ViewFunction:
    """Allauth's own redirect would turn guests away too, and they are who should register."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated and not request.user.is_guest:
            return HttpResponseRedirect(get_login_redirect_url(request))
        return view(request, *args, **kwargs)

    return guarded


def if_admitted(view: ViewFunction) -> ViewFunction:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = turned_away(request, admission.token_of(request)) or view(request, *args, **kwargs)
        admission.carry_token(request, response)
        return response

    return guarded


def turned_away(request: HttpRequest, token: str) -> HttpResponse | None:
    try:
        admission.require_open(token)
    except Refusal as refusal:
        return render(request, "account/signup_closed.html", {"refusal": refusal}, status=refusal.status)
    return None


def needs_password(view: ViewFunction) -> ViewFunction:
    """Someone who came by a provider cannot give themselves a way in that the provider could not close."""

    @wraps(view)
    def guarded(request: UserRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.has_usable_password():
            raise Refusal("no_password", _("Your account has no password, and needs none."), status=403)
        return view(request, *args, **kwargs)

    return member_required(guarded)


def needs_mail(view: ViewFunction) -> ViewFunction:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_URL:
            return render(request, "account/password_reset_unavailable.html")
        return view(request, *args, **kwargs)

    return guarded


class NewPasswordView(PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Allauth would log out whoever else is in this browser, and a guest could never come back."""
