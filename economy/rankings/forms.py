"""What a visitor may ask of the rankings."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class RankingChoice(forms.Form):
    by = forms.ChoiceField(
        label=_("Ranked by"),
        required=False,
        choices=[("rating", _("Rating")), ("gold", _("Gold won")), ("wins", _("Wins"))],
    )
    period = forms.ChoiceField(
        label=_("Period"), required=False, choices=[("all", _("All time")), ("week", _("This week"))]
    )
    among = forms.ChoiceField(
        label=_("Players"), required=False, choices=[("everyone", _("Everyone")), ("friends", _("Friends"))]
    )

    def clean(self) -> dict[str, Any]:
        defaults = {"by": "rating", "period": "all", "among": "everyone"}
        return {name: self.cleaned_data.get(name) or default for name, default in defaults.items()}
