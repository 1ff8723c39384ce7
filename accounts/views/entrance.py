"""The few places where allauth's pages need a guard in front."""

from functools import wraps
from typing import Any

from allauth.account.utils import get_login_redirect_url
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render

from accounts.access import ViewFunction


def unless_member(view: ViewFunction) -> ViewFunction:
    """Allauth's own redirect would turn guests away too, and they are who should register."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated and not request.user.is_guest:
            return HttpResponseRedirect(get_login_redirect_url(request))
        return view(request, *args, **kwargs)

    return guarded


def needs_mail(view: ViewFunction) -> ViewFunction:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_URL:
            return render(request, "account/password_reset_unavailable.html")
        return view(request, *args, **kwargs)

    return guarded
