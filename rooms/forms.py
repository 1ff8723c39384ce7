from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.common.refusals import Refusal
from accounts.models import User
from gameplay.models import Mode
from rooms.models import TABLE_SIZES, Level


def read(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """The cleaned fields of a form that is all buttons and switches, so has nowhere to show an error."""
    form = form_class(request.POST)
    if not form.is_valid():
        raise Refusal("bad_input", str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data


def _whatever_is_wrong(message: Any) -> dict[str, Any]:
    return dict.fromkeys(["required", "invalid", "invalid_choice", "null_characters_not_allowed"], message)


class LevelForm(forms.Form):
    level = forms.ChoiceField(
        choices=Level, required=False, error_messages=_whatever_is_wrong(_("A bot is easy, normal or hard."))
    )

    def clean_level(self) -> str:
        return str(self.cleaned_data["level"] or Level.NORMAL)


class PlayForm(LevelForm):
    mode = forms.ChoiceField(
        choices=[(mode, mode) for mode in (*TABLE_SIZES, Mode.PRACTICE)],
        error_messages=_whatever_is_wrong(_("Choose classic, teams, duel or practice.")),
    )
    boost = forms.BooleanField(required=False)
    partner = forms.ModelChoiceField(
        User.objects.members(),
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such player.")),
    )
