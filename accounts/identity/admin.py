from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm, BaseUserCreationForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import personal_data
from accounts.identity import names, operators, registration
from accounts.identity.sockets import recheck_login
from accounts.models import User
from accounts.moderation import suspension
from core.refusals import Refusal

ACCESS = ["is_moderator", "is_staff", "is_superuser", "groups"]


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        if not self.user.is_member:
            self.add_error("password1", _("Only a member has a password."))
        return super().clean()

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit)
        recheck_login(user.pk)
        return user


class NewUserForm(BaseUserCreationForm):  # type: ignore[type-arg]
    """Whatever UNO_SIGNUP says. Staff may give a name that players could not take, such as Club_Admin."""

    def clean_username(self) -> str:
        name = names.tidy(self.cleaned_data["username"])
        if User.objects.named(name).exists():
            raise forms.ValidationError(names.TAKEN)
        return name


class UserForm(forms.ModelForm):  # type: ignore[type-arg]
    """Django's own would show a part of the password's hash."""

    class Meta:
        # Django's says to untick it, but here only a suspension changes it.
        help_texts = {"is_active": ""}

    def clean(self) -> dict[str, Any] | None:
        given = [name for name in ACCESS if self.cleaned_data.get(name)]
        if given and not self.instance.is_member:
            self.add_error(given[0], _("Only a member can be staff or a moderator."))
        elif any(name in self.fields and name not in given for name in ("is_staff", "is_superuser")):
            try:
                operators.require_not_the_last(self.instance)
            except Refusal as refusal:
                self.add_error(None, str(refusal.message))
        return super().clean()


class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = UserForm
    add_form = NewUserForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "email"]})]
    change_password_form = NewPasswordForm
    list_display = ["username", "display_name", "kind", "is_active", "date_joined", "last_login"]
    list_filter = ["kind", "is_active", "is_staff", "is_moderator"]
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
        "moderation",
    ]
    fieldsets = [
        (None, {"fields": [*readonly_fields, "email"]}),
        (_("Permissions"), {"fields": [*ACCESS]}),
    ]

    class Media:
        css = {"all": ["css/admin-lists.css"]}

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # A filter on a hidden field would give it away, a guess at a time.
        return "token_hash" not in lookup and super().lookup_allowed(lookup, value, request)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        if obj is None:
            return []
        return self.readonly_fields if _is_an_operator(request) else [*self.readonly_fields, *ACCESS]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Whoever may set someone's password or address has their access too.
        has_access = obj is not None and (obj.is_staff or obj.moderates)
        return super().has_change_permission(request, obj) and (_is_an_operator(request) or not has_access)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            registration.enrol(obj)
            return
        obj.save(update_fields=["is_moderator", "is_staff", "is_superuser"])
        if "email" in form.changed_data:
            personal_data.set_email(user=obj, email=obj.email)

    @admin.display(description=_("Password"))
    def new_password(self, user: User) -> str:
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Set a new password")) if user.is_member else "-"

    @admin.display(description=_("Moderation"))
    def moderation(self, user: User) -> str:
        url = reverse("moderation_person", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Rename, mute or suspend"))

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
                change(user=user, by=request.user)
            except Refusal as refusal:
                self.message_user(request, f"{user.name}: {refusal.message}", messages.ERROR)
            else:
                self.log_change(request, user, done)
                self.message_user(request, f"{user.name}: {done}")


def _is_an_operator(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser
