from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits, own_avatar, personal_data
from accounts.access import UserRequest, member_required, user_required
from accounts.entrance import emails, guest_names
from accounts.entrance.forms import ConfirmedForm, EmailForm
from accounts.sso import connections
from accounts.views.entrance import needs_password
from accounts.views.sso import log_in_afresh
from core import downloads


@require_safe
@user_required
def page(request: UserRequest) -> HttpResponse:
    user = request.user
    context = {
        "name_is_fixed": guest_names.why_fixed(user),
        "avatars": own_avatar.avatars_of(user),
        "connections": connections.of_user(user),
        "waiting_email": emails.waiting(user),
        "sends_mail": bool(settings.EMAIL_URL),
    }
    return render(request, "accounts/identity/settings.html", context)


@require_POST
@user_required
def choose_avatar(request: UserRequest) -> HttpResponse:
    own_avatar.set_avatar(user=request.user, avatar=request.POST.get("avatar", ""))
    return redirect("account_settings")


@require_http_methods(["GET", "HEAD", "POST"])
@user_required
def change_name(request: UserRequest) -> HttpResponse:
    """A part of a page, so that a guest need not leave their table for it."""
    user = request.user
    if request.method == "POST":
        user = guest_names.change(user=user, name=request.POST.get("name", ""))
    if not request.htmx:
        return redirect("account_settings")
    context = {
        "user": user,
        "name_is_fixed": guest_names.why_fixed(user),
        "changed": request.method == "POST",
    }
    return render(request, "accounts/identity/name.html", context)


@sensitive_post_parameters()
@needs_password
def change_email(request: UserRequest) -> HttpResponse:
    form = EmailForm(request, initial={"email": emails.latest(request.user)})
    if not form.is_valid():
        return render(request, "accounts/identity/email.html", {"form": form})
    emails.propose(user=request.user, email=form.cleaned_data["email"])
    emails.send_confirmation(request, request.user)
    return redirect("account_settings")


@require_POST
@member_required
def resend_confirmation(request: UserRequest) -> HttpResponse:
    emails.send_confirmation(request, request.user)
    return redirect("account_settings")


@require_http_methods(["GET", "HEAD", "POST"])
@user_required
def confirm_email(request: UserRequest, key: str) -> HttpResponse:
    """Allauth's own page would take anyone's word, and log out whoever else is in this browser."""
    if request.method == "POST" and emails.confirm(request=request, user=request.user, key=key):
        return redirect("account_settings")
    context = {"confirmation": emails.confirmation_for(request.user, key)}
    return render(request, "accounts/identity/confirm_email.html", context)


@require_safe
@user_required
def download(request: UserRequest) -> HttpResponseBase:
    limits.EXPORTS.take(request.user.pk)
    pieces = downloads.as_json(personal_data.export(request.user))
    return downloads.response(request, pieces, name="together-uno.json", kind="application/json")


@sensitive_post_parameters()
@user_required
def delete(request: UserRequest) -> HttpResponse:
    form = ConfirmedForm(request)
    if form.needs_fresh_login and connections.joined_by(request.user):
        return log_in_afresh(request)
    if not form.is_valid():
        return render(request, "accounts/identity/delete.html", {"form": form})
    personal_data.delete_account(user=request.user)
    auth.logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("home")
