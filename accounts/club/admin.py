from datetime import datetime, timedelta
from typing import Any

from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.club import site
from accounts.club.models import Club, SignupLink
from core import clock


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = dict.fromkeys(["contact", "announcement"], forms.TextInput({"class": "vLargeTextField"}))

    def clean_name(self) -> str:
        # It also stands in the subject of an e-mail, which is one line.
        return " ".join(self.cleaned_data["name"].split())


class ClubAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = ClubForm
    fields = ["name", "contact", "announcement", "maintenance", "rules", "barred_words"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.change_view(request, str(Club.ID))

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Club:
        return site.stored()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        site.save(club=obj)


class SignupLinkForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_expires_at(self) -> datetime:
        at: datetime = self.cleaned_data["expires_at"]
        is_in_range = clock.now() < at <= clock.now() + timedelta(days=SignupLink.MOST_DAYS)
        if "expires_at" in self.changed_data and not is_in_range:
            message = _("Choose a time in the next %(days)d days.")
            raise forms.ValidationError(message, params={"days": SignupLink.MOST_DAYS})
        return at


class SignupLinkAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SignupLinkForm
    list_display = ["__str__", "note", "used", "uses", "expires_at"]
    list_display_links = ["__str__", "note"]
    search_fields = ["note"]

    class Media:
        css = {"all": ["css/admin-lists.css"]}

    def get_readonly_fields(self, request: HttpRequest, obj: SignupLink | None = None) -> list[str]:
        return ["address", "used", "who_joined"] if obj else []

    @admin.display(description=_("invitation link"))
    def address(self, link: SignupLink) -> str:
        whole = context.request.build_absolute_uri(settings.UNO_PUBLIC_URL + link.path)
        return format_html('<a href="{0}">{0}</a>', whole)

    @admin.display(description=_("joined by it"))
    def who_joined(self, link: SignupLink) -> str:
        return ", ".join(user.name for user in link.joined.order_by("pk")) or "-"

    def save_model(self, request: HttpRequest, obj: SignupLink, form: Any, change: bool) -> None:
        if change:
            # Someone may be using it just now.
            obj.save(update_fields=form.changed_data)
        else:
            obj.made_by_id = request.user.pk
            obj.save()
        if settings.UNO_SIGNUP == "closed":
            self.message_user(request, _("While sign-up is closed, no link works."), messages.WARNING)

    def response_add(
        self, request: HttpRequest, obj: SignupLink, post_url_continue: Any = None
    ) -> HttpResponse:
        """To the page that shows the link."""
        return redirect("admin:accounts_signuplink_change", obj.pk)
