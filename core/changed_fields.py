"""Admin forms that save only what their user changed, and undo nothing that others have done meanwhile."""

import hashlib
from datetime import datetime
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import QuerySet


class ChangedFieldsForm(forms.ModelForm):  # type: ignore[type-arg]
    """Its admin lists `shown` among the fields, and saves only `changed_data`.

    Django's `show_hidden_initial` would send each text twice, and a long one would not fit in a request.
    """

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = {name: self[name].initial for name in self.fields if name != "shown"}
        self.initial["shown"] = " ".join(_mark(name, value) for name, value in self.stored.items())

    @cached_property
    def changed_data(self) -> list[str]:
        shown = (self.cleaned_data.get("shown") or self.initial["shown"]).split()
        typed = [name for name in self.stored if name in self.cleaned_data]
        return [name for name in typed if _mark(name, self.cleaned_data[name]) not in shown]

    def clean(self) -> dict[str, Any] | None:
        """From here on, a field that was left alone holds what is stored now."""
        left_alone = self.stored.keys() & self.cleaned_data.keys() - set(self.changed_data)
        for name in left_alone if self.instance.pk else ():
            self.cleaned_data[name] = self.stored[name]
        return super().clean()

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


def _mark(name: str, value: object) -> str:
    """The same for a stored value, and for what a browser makes of it."""
    if isinstance(value, datetime):
        value = int(value.timestamp())
    elif isinstance(value, list | QuerySet):
        value = sorted(each.pk for each in value)
    return hashlib.sha256(ascii((name, str(value or "").strip().splitlines())).encode()).hexdigest()[:16]
