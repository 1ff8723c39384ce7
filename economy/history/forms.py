from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.timezone import get_current_timezone
from django.utils.translation import gettext_lazy as _

from economy.history.reading import History
from economy.models import Kind

LAST_LINE = 2**31 - 1


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    # The calendar's very ends overflow when they change time zone.
    default_validators = [
        MinValueValidator(date(1970, 1, 1), _("That date is too far in the past.")),
        MaxValueValidator(date(2999, 12, 31), _("That date is too far in the future.")),
    ]


class LineField(forms.IntegerField):
    def __init__(self) -> None:
        messages = dict.fromkeys(("invalid", "min_value", "max_value"), _("There is no such page."))
        super().__init__(required=False, min_value=0, max_value=LAST_LINE, error_messages=messages)


class HistoryFilter(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind"),
        required=False,
        choices=[("", _("Everything")), *(choice for choice in Kind.choices if choice[0] != Kind.CLOSING)],
        error_messages={"invalid_choice": _("There is no such kind of gold.")},
    )
    since = DayField(label=_("First day"), required=False)
    until = DayField(label=_("Last day"), required=False)
    before = LineField()
    after = LineField()

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day is before the first."))
        return self.cleaned_data

    def history_of(self, user_id: int) -> History:
        """Goes by the fields that are valid."""
        chosen = self.cleaned_data
        return History(
            user_id, chosen.get("kind", ""), chosen.get("since"), chosen.get("until"), get_current_timezone()
        )
