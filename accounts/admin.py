from collections.abc import Callable
from typing import Any

from allauth.account import admin as allauth_admin
from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import personal_data
from accounts.identity.sockets import recheck_login
from accounts.models import User
from accounts.moderation import suspension
from core.refusals import Refusal

# An address is changed on the user's page; allauth's table only holds copies.
admin.site.unregister(allauth_admin.EmailAddress)


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        if not self.user.is_member:
            self.add_error("password1", _("Only a member has a password."))
        return super().clean()

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit)
        recheck_login(user.pk)
        return user


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    # Django's own form would show a part of the password's hash.
    form = forms.ModelForm
    change_password_form = NewPasswordForm
    list_display = ["username", "display_name", "kind", "is_active", "date_joined", "last_login"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["folded_name", "display_name", "email"]
    ordering = ["-pk"]
    show_full_result_count = False
    actions = ["suspend", "reinstate"]
    readonly_fields = [
        "username",
        "display_name",
        "kind",
        "owner",
        "is_active",
        "date_joined",
        "last_login",
        "new_password",
    ]
    fieldsets = [
        (None, {"fields": [*readonly_fields, "email"]}),
        (_("Permissions"), {"fields": ["is_staff", "is_superuser", "groups"]}),
    ]

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # A filter on a hidden field would give it away, a guess at a time.
        return "token_hash" not in lookup and super().lookup_allowed(lookup, value, request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff", "is_superuser"])
        if "email" in form.changed_data:
            personal_data.set_email(user=obj, email=obj.email)

    @admin.display(description=_("Password"))
    def new_password(self, user: User) -> str:
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Set a new password")) if user.is_member else "-"

    @admin.action(description=_("Suspend the selected users"), permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if request.user in users:
            self.message_user(request, _("You cannot suspend yourself."), messages.ERROR)
        else:
            self._apply(request, users, suspension.suspend, str(_("Suspended.")))

    @admin.action(description=_("Lift the selected users' suspension"), permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._apply(request, users, suspension.reinstate, str(_("Suspension lifted.")))

    def _apply(
        self, request: HttpRequest, users: QuerySet[User], change: Callable[..., None], done: str
    ) -> None:
        for user in users:
            try:
                change(user=user)
            except Refusal as refusal:
                self.message_user(request, f"{user.name}: {refusal.message}", messages.ERROR)
            else:
                self.log_change(request, user, done)
                self.message_user(request, f"{user.name}: {done}")
