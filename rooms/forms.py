from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core import zones
from core.refusals import Refusal
from economy import tariffs
from gameplay import modes, presets
from gameplay.engine.decks import DECKS, DEFAULT_DECK
from gameplay.ladder.rungs import RUNGS
from gameplay.lessons.hands import LESSONS
from gameplay.lessons.script import Lesson
from gameplay.presets import ORDINARY, PRESETS, Preset
from rooms.lobby import call_link, clashes, options
from rooms.models import Level
from rooms.models.groups import Period
from rooms.queue import bots
from rooms.seating.sides import SIDES


def read(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """The cleaned fields of a form that is all buttons and switches, so has nowhere to show an error."""
    form = form_class(request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        raise Refusal("bad_input", str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data


def _whatever_is_wrong(message: Any) -> dict[str, Any]:
    return dict.fromkeys(["required", "invalid", "invalid_choice", "null_characters_not_allowed"], message)


_NO_SUCH_PLAYER = _whatever_is_wrong(_("There is no such player."))


class LevelForm(forms.Form):
    level = forms.ChoiceField(
        choices=Level, required=False, error_messages=_whatever_is_wrong(_("A bot is easy, normal or hard."))
    )

    def clean_level(self) -> str:
        return str(self.cleaned_data["level"] or Level.NORMAL)


class ClockForm(forms.Form):
    clock = forms.ChoiceField(
        choices=[("on", "on"), ("off", "off")],
        required=False,
        error_messages=_whatever_is_wrong(_("The clock is on or off.")),
    )


class RungForm(ClockForm):
    rung = forms.TypedChoiceField(
        choices=[(number, number) for number in RUNGS],
        coerce=int,
        required=False,
        empty_value=None,
        error_messages=_whatever_is_wrong(_("The ladder has no such rung.")),
    )


class PlayForm(LevelForm, ClockForm):
    mode = forms.ChoiceField(
        choices=lambda: [(mode.name, mode.title) for mode in (*modes.quick(), modes.PRACTICE)],
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such mode.")),
    )
    preset = forms.ChoiceField(
        choices=[(name, name) for name in PRESETS],
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such preset.")),
    )
    deck = forms.ChoiceField(
        choices=[(name, name) for name in DECKS],
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such deck.")),
    )
    stake = forms.TypedChoiceField(
        choices=lambda: [(stake, stake) for stake in tariffs.current().stakes],
        coerce=int,
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such stake.")),
    )
    boost = forms.BooleanField(required=False)
    now = forms.BooleanField(required=False)
    # A page may be hours old, so it leaves it to the server whether anyone could join.
    if_alone = forms.BooleanField(required=False)
    bot = forms.MultipleChoiceField(
        choices=[(name, name) for name in bots.NAMES],
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such player.")),
    )
    partner = forms.ModelChoiceField(
        User.objects.members(),
        required=False,
        error_messages=_NO_SUCH_PLAYER,
    )

    def clean_stake(self) -> int:
        """0 for the ordinary entry."""
        stake = self.cleaned_data["stake"]
        return stake if stake in tariffs.current().higher_stakes else 0

    def clean(self) -> dict[str, Any]:
        # A button sends one field, so naming a partner is enough to ask for 2v2.
        if self.cleaned_data.get("mode") == "":
            if not self.cleaned_data.get("partner"):
                raise forms.ValidationError(self.fields["mode"].error_messages["required"])
            self.cleaned_data["mode"] = modes.TEAMS.name
        mode = modes.MODES.get(self.cleaned_data.get("mode", ""))
        if mode and self.cleaned_data.get("stake") and not mode.raises_stakes:
            raise forms.ValidationError(_("This kind of match has no higher stakes."))
        if mode is modes.PRACTICE:
            preset, is_timed = self._preset_with_its_deck(), self.cleaned_data.get("clock") != "off"
            self.cleaned_data["preset"] = preset if is_timed else preset.with_no_clock()
        elif self.cleaned_data.get("clock") == "off":
            raise forms.ValidationError(_("Only practice can be played with no clock."))
        elif self.cleaned_data.get("deck") not in (None, "", DEFAULT_DECK.name):
            raise forms.ValidationError(_("Quick matches are played with the classic deck."))
        return self.cleaned_data

    def _preset_with_its_deck(self) -> Preset:
        preset, deck = (
            PRESETS.get(self.cleaned_data.get("preset", "")),
            DECKS.get(self.cleaned_data.get("deck", "")),
        )
        if deck is None:
            return preset or ORDINARY
        preset = (preset or presets.of_deck(deck)[0]).with_deck(deck)
        if barred := preset.rules.barred:
            raise forms.ValidationError(str(clashes.not_with(deck, barred[0])))
        return preset


class LessonForm(forms.Form):
    deck = forms.ChoiceField(
        choices=[(name, name) for name in LESSONS],
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such deck.")),
    )

    def clean_deck(self) -> Lesson:
        return LESSONS[self.cleaned_data["deck"] or DEFAULT_DECK.name]


class TermsForm(forms.Form):
    terms = forms.IntegerField(error_messages=_whatever_is_wrong(_("Reload the page and try again.")))


class StartForm(TermsForm):
    only_ready = forms.BooleanField(required=False)


class SitOutForm(forms.Form):
    out = forms.BooleanField(required=False)


class WatchForm(forms.Form):
    line = forms.BooleanField(required=False)


class ScheduleForm(forms.Form):
    """A time with no offset is in the reader's zone."""

    at = forms.DateTimeField(
        required=False, error_messages=_whatever_is_wrong(_("That is not a date and a time."))
    )


class UntimedForm(forms.Form):
    untimed = forms.BooleanField(required=False)


def _side(*, required: bool) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[(side, side) for side in SIDES],
        coerce=int,
        required=required,
        empty_value=None,
        error_messages=_whatever_is_wrong(_("There is no such side.")),
    )


class SideForm(forms.Form):
    side = _side(required=True)


class BotForm(LevelForm):
    side = _side(required=False)


class MuteForm(forms.Form):
    other = forms.ModelChoiceField(User.objects.all(), required=False, error_messages=_NO_SUCH_PLAYER)
    muted = forms.BooleanField(required=False)


class ClaimAnswerForm(forms.Form):
    number = forms.IntegerField(error_messages=_whatever_is_wrong(_("Reload the page and try again.")))
    allow = forms.BooleanField(required=False)


class LetInForm(forms.Form):
    allow = forms.BooleanField(required=False)


class CallLinkForm(forms.Form):
    link = forms.URLField(
        required=False,
        assume_scheme="https",
        validators=[URLValidator(["https"])],
        error_messages=_whatever_is_wrong(call_link.NOT_A_LINK),
    )


class GroupNameForm(forms.Form):
    name = forms.CharField(error_messages=_whatever_is_wrong(_("Please type a name.")))


class GroupDoorForm(forms.Form):
    is_open = forms.BooleanField(required=False)


class TableForm(forms.Form):
    period = forms.ChoiceField(
        choices=Period,
        required=False,
        error_messages=_whatever_is_wrong(_("There is no such period.")),
    )
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    whole = forms.BooleanField(required=False)


class FriendForm(forms.Form):
    friend = forms.ModelChoiceField(User.objects.members(), error_messages=_NO_SUCH_PLAYER)


_ON_OR_OFF: dict[str, Any] = dict.fromkeys(["on", "true", "yes", "1"], True) | dict.fromkeys(
    ["", "off", "false", "no", "0"], False
)


class SettingForm(forms.Form):
    """One setting at a time, so that quick changes cannot undo each other."""

    setting = forms.ChoiceField(
        choices=[(name, name) for name in (*options.SWITCHES, *options.CHOICES)],
        error_messages=_whatever_is_wrong(_("There is no such setting.")),
    )

    def clean(self) -> dict[str, Any]:
        if setting := self.cleaned_data.get("setting"):
            choices = options.CHOICES.get(setting)
            meanings = {str(each): each for each in choices} if choices else _ON_OR_OFF
            typed = self.data.get("value", "").strip().lower()
            if typed not in meanings:
                allowed = ", ".join(meanings) if choices else "on, off"
                message = _("That setting cannot have that value. It takes: %(values)s.")
                raise forms.ValidationError(message % {"values": allowed})
            self.cleaned_data["value"] = meanings[typed]
        return self.cleaned_data


class WeeklyForm(forms.Form):
    day = forms.IntegerField(
        min_value=0,
        max_value=6,
        required=False,
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], _("Choose a day and a time.")),
    )
    time = forms.TimeField(
        input_formats=["%H:%M"],
        required=False,
        error_messages=_whatever_is_wrong(_("Choose a day and a time.")),
    )
    zone = forms.CharField(required=False)

    def clean(self) -> None:
        fields = self.cleaned_data
        if (fields.get("day") is None) != (fields.get("time") is None):
            raise forms.ValidationError(_("Choose a day and a time."))
        if fields.get("zone") and not zones.is_known(fields["zone"]):
            raise forms.ValidationError(_("The site does not know that time zone."))
