"""The places of seats that are out while a match goes on, in words."""

from django.utils.translation import pgettext_lazy

ORDINALS = {
    1: pgettext_lazy("a place", "1st"),
    2: pgettext_lazy("a place", "2nd"),
    3: pgettext_lazy("a place", "3rd"),
    4: pgettext_lazy("a place", "4th"),
    5: pgettext_lazy("a place", "5th"),
    6: pgettext_lazy("a place", "6th"),
    7: pgettext_lazy("a place", "7th"),
    8: pgettext_lazy("a place", "8th"),
    9: pgettext_lazy("a place", "9th"),
    10: pgettext_lazy("a place", "10th"),
}
