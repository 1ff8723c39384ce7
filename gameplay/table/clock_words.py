"""A match's clocks in words, as far as they differ from the ordinary game's."""

from django.utils.translation import gettext as _

from accounts.identity.names import in_a_row
from gameplay.engine import Clocks
from gameplay.engine.clocks import NEVER

ORDINARY = Clocks()


def unusual(clocks: Clocks) -> list[str]:
    return [
        *([of_turn(clocks)] if clocks.decision != ORDINARY.decision else []),
        *([of_match(clocks)] if clocks.match != ORDINARY.match else []),
    ]


def of_turn(clocks: Clocks) -> str:
    if clocks.decision >= NEVER:
        return _("No turn clock")
    return _("%(seconds)d seconds a turn") % {"seconds": clocks.decision // 1000}


def of_match(clocks: Clocks) -> str:
    return (
        _("No time limit")
        if clocks.endless
        else _("%(minutes)d minutes") % {"minutes": clocks.match // 60_000}
    )


def of_untimed(names: list[str]) -> list[str]:
    return [_("No clock for %(names)s") % {"names": in_a_row(names)}] if names else []
