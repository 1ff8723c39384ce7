"""Decorators that say who may use a view."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django_htmx.http import HttpResponseClientRedirect

from accounts.auth import credentials
from accounts.models import Activity, User
from accounts.sso import vouching
from core.refusals import Refusal
from core.requests import HtmxRequest, wants_json

ViewFunction = Callable[..., HttpResponseBase]


class UserRequest(HtmxRequest):
    """The type of a request that has passed one of these decorators."""

    user: User


def user_required(view: ViewFunction) -> ViewFunction:
    """Lets in members and guests, and sends a visitor to log in."""

    @wraps(view)
    def guarded(request: HtmxRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return view(request, *args, **kwargs) if request.user.is_authenticated else to_login(request)

    return guarded


def member_required(view: ViewFunction) -> ViewFunction:
    """Sends a visitor to log in, and invites a guest to register."""

    @wraps(view)
    def guarded(request: UserRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_member:
            message = _("That needs an account. Sign up for free, and you keep your matches.")
            raise Refusal("members_only", message, status=403)
        return view(request, *args, **kwargs)

    return user_required(guarded)


def moderator_required(view: ViewFunction) -> ViewFunction:
    @wraps(view)
    def guarded(request: UserRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.moderates:
            raise Refusal("moderators_only", _("Only a moderator can do that."), status=403)
        return view(request, *args, **kwargs)

    return user_required(guarded)


def api_login(view: ViewFunction) -> ViewFunction:
    """Takes a bot's bearer token, or a session with its CSRF check. Anyone else gets a 401 in JSON."""
    checked_view = csrf_protect(view)

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if token := credentials.bearer_token(request):
            if user := credentials.user_for_token(token):
                request.user = user
                return view(request, *args, **kwargs)
        elif request.user.is_authenticated:
            return checked_view(request, *args, **kwargs)
        return unauthorized()

    return csrf_exempt(guarded)


def unauthorized() -> JsonResponse:
    refusal = credentials.not_logged_in()
    return JsonResponse(refusal.as_json(), status=refusal.status, headers={"WWW-Authenticate": "Bearer"})


def to_login(request: HtmxRequest) -> HttpResponseBase:
    """Only a person's own step sets a way back. Whoever logs in next may be somebody else."""
    login = reverse("account_login")
    if request.htmx:
        # A page refreshes its parts by itself, perhaps while it is on its way elsewhere: a redirect would
        # cancel that. Its socket closes too, and has it reload.
        return HttpResponse(status=401) if request.method == "GET" else HttpResponseClientRedirect(login)
    if request.path == reverse("account_delete"):
        return HttpResponseRedirect(login)
    # The way back must be a whole page that answers GET, which a form's target is not.
    return redirect_to_login(
        request.get_full_path()
        if request.method == "GET"
        else request.headers.get("Referer", reverse("home"))
    )


class EndingLoginMiddleware(MiddlewareMixin):
    """Every way to a table is a form, so a log-in that would end in mid-match ends at the form instead."""

    def process_view(self, request: HtmxRequest, *_: Any) -> HttpResponseBase | None:
        if request.method != "POST" or not vouching.is_about_to_end(request):
            return None
        if Activity.objects.filter(user=request.user.pk, playing=True).exists():
            return None
        auth.logout(request)
        if wants_json(request):
            return unauthorized()
        messages.info(request, str(credentials.not_logged_in().message))
        return to_login(request)
