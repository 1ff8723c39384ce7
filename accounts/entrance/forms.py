from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.access import UserRequest
from accounts.club import admission
from accounts.entrance import emails, first_operator, registration
from accounts.identity import names
from accounts.models import User
from accounts.sso import vouching
from core.requests import address_of

EMAIL_LENGTH = 254
NAME_HELP = _("Other players see this. Any language is fine.")


def confirm_password(request: HttpRequest, password: str) -> str:
    """Asks the log-in's backend, so that a wrong guess counts toward the same limit."""
    if authenticate(request, username=request.user.get_username(), password=password) != request.user:
        raise ValidationError(_("That is not your password."))
    return password


class FormWithAName(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            # Allauth repeats each label as a placeholder.
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs |= {"autocapitalize": "none", "spellcheck": "false"}


class LoginForm(FormWithAName, allauth_forms.LoginForm):  # type: ignore[misc]
    pass


class SignupForm(FormWithAName, allauth_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "password2", "email"]
    makes_first_operator = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = NAME_HELP
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["email"].validators.append(MaxLengthValidator(EMAIL_LENGTH))
        self.fields["email"].label = _("E-mail (optional)")
        self.fields["email"].help_text = _("Used only to reset a forgotten password.")
        if not settings.EMAIL_URL:
            del self.fields["email"]

    def save(self, request: HttpRequest) -> User:
        limits.SIGN_UPS.take(address_of(request))
        user = registration.register(
            username=self.cleaned_data["username"],
            password=self.cleaned_data["password1"],
            email=self.cleaned_data.get("email", ""),
            guest=request.user if request.user.is_authenticated else None,
            token=admission.token_of(request),
            as_first_operator=self.makes_first_operator,
        )
        emails.send_confirmation(request, user)
        return user


class OperatorsLinkForm(forms.Form):
    token = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_token(self) -> str:
        if not first_operator.is_good(token := self.cleaned_data["token"]):
            message = _("This link is incomplete, used, or over an hour old. For a new one, run %(command)s.")
            raise ValidationError(message % {"command": "together-uno first_operator"})
        return str(token)


class FirstOperatorForm(OperatorsLinkForm, SignupForm):
    makes_first_operator = True


class NameForm(FormWithAName):
    username = forms.CharField(label=_("Your name"), max_length=names.MAX_LENGTH, help_text=NAME_HELP)

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> str:
        return confirm_password(context.request, self.cleaned_data["oldpassword"])


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> None:
        """Allauth's own would send a mail for each account, and to an address that is not confirmed."""
        limits.RESETS.take(address_of(request))
        emails.send_resets(email=self.cleaned_data["email"])


class ConfirmedForm(forms.Form):
    """For a change that whoever finds the page left open must not be able to make."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, request: UserRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="", **kwargs)
        self.request = request
        if not request.user.has_usable_password():
            del self.fields["password"]

    @property
    def needs_fresh_login(self) -> bool:
        """Someone who has no password shows who they are at their provider."""
        return "password" not in self.fields and not vouching.is_fresh(self.request)

    def clean_password(self) -> str:
        return confirm_password(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label=_("E-mail"),
        required=False,
        max_length=EMAIL_LENGTH,
        help_text=_("You confirm a new address by a link that is sent to it. Leave it empty to have none."),
    )
    field_order = ["email", "password"]
