"""To a provider and back, and a newcomer's choice of a name."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts import limits
from accounts.access import UserRequest, ViewFunction, member_required
from accounts.club import admission
from accounts.identity.forms import ConfirmedForm, NameForm
from accounts.sso import adapter, newcomers, providers
from accounts.views.entrance import turned_away, unless_member
from core.refusals import Refusal
from core.requests import address_of


@require_POST
@unless_member
def start(request: HttpRequest, provider_id: str) -> HttpResponseBase:
    return _to_the_provider(request, provider_id, AuthProcess.LOGIN)


def callback(view: ViewFunction, provider_id: str) -> ViewFunction:
    @never_cache
    @require_GET
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        with _asking(providers.find(provider_id)):
            return view(request, **parts)

    return guarded


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@unless_member
def signup(request: HttpRequest) -> HttpResponseBase:
    if (newcomer := newcomers.waiting(request)) is None:
        return redirect("account_login")
    token = admission.token_of(request)
    if not providers.find(newcomer.provider_id).admits and (refused := turned_away(request, token)):
        return refused
    guest = request.user if request.user.is_authenticated else None
    name = newcomer.suggested_name or (guest.name.replace(" ", "_") if guest else "")
    form = NameForm(request.POST if request.method == "POST" else None, initial={"username": name})
    if not form.is_valid():
        return render(request, "accounts/sso/signup.html", {"form": form})
    limits.SIGN_UPS.take(address_of(request))
    user = newcomers.register(newcomer=newcomer, guest=guest, token=token, **form.cleaned_data)
    del request.session[newcomers.SESSION_KEY]
    response: HttpResponse = perform_login(request, user, redirect_url=newcomer.next_url, signup=True)
    return response


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def connect(request: UserRequest, provider_id: str) -> HttpResponseBase:
    provider, form = providers.find(provider_id), ConfirmedForm(request)
    if not form.is_valid():
        return render(request, "accounts/sso/connect.html", {"form": form, "provider": provider})
    return _to_the_provider(request, provider.id, AuthProcess.CONNECT)


@require_POST
@member_required
def disconnect(request: UserRequest, provider_id: str) -> HttpResponse:
    providers.part(user=request.user, provider=providers.find(provider_id))
    messages.success(request, _("Your change is saved."))
    return redirect("account_settings")


def _to_the_provider(request: HttpRequest, provider_id: str, process: str) -> HttpResponseBase:
    offer = providers.find(provider_id)
    limits.LOGINS.take(address_of(request))
    with _asking(offer):
        provider = get_adapter().get_provider(request, offer.id)
        response: HttpResponse = provider.redirect(request, process, next_url=get_next_redirect_url(request))
    return response


@contextmanager
def _asking(provider: providers.Provider) -> Iterator[None]:
    """Allauth lets through a provider that is away when first asked, or whose answer has another shape."""
    try:
        yield
    except (OSError, LookupError, ValueError, TypeError, AttributeError) as error:
        adapter.report(provider.id, error)
        message = _("%(provider)s is not answering. Please try again later.") % {"provider": provider.name}
        raise Refusal("provider_failed", message, status=503) from None
