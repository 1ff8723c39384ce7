"""Three missions a day, the same for everyone. Each is paid by itself when a public match completes it."""

from datetime import date

from django.utils.translation import gettext_lazy as _

from economy import tariffs
from economy.models import Kind, Transfer, Wallet
from economy.rewards.goals import Deed, Goal

# A day takes the next of each list. Their lengths share no factor, so the three seldom meet again.
_FOR_TURNING_UP = (
    Goal("matches", Deed.MATCH, 3, "cards", _("Play %(target)s quick matches")),
    Goal("duel", Deed.DUEL, 1, "swap", _("Play a duel")),
    Goal("cards", Deed.CARD, 30, "cards", _("Play %(target)s cards")),
    Goal("teams", Deed.TEAM_MATCH, 1, "users", _("Play a 2v2 match")),
    Goal("wild", Deed.WILD_MATCH, 1, "bolt", _("Play a Wild match")),
)
_FOR_CARDS = (
    Goal("red", Deed.RED, 8, "red-8", _("Play %(target)s red cards")),
    Goal("skips", Deed.SKIP, 3, "blue-skip", _("Play %(target)s Skips")),
    Goal("yellow", Deed.YELLOW, 8, "yellow-8", _("Play %(target)s yellow cards")),
    Goal("reverses", Deed.REVERSE, 3, "green-reverse", _("Play %(target)s Reverses")),
    Goal("green", Deed.GREEN, 8, "green-8", _("Play %(target)s green cards")),
    Goal("draw_twos", Deed.DRAW_TWO, 3, "red-draw2", _("Play %(target)s Draw Twos")),
    Goal("blue", Deed.BLUE, 8, "blue-8", _("Play %(target)s blue cards")),
    Goal("wilds", Deed.WILD, 3, "wild", _("Play %(target)s wild cards")),
)
_FOR_DOING_WELL = (
    Goal("win", Deed.WIN, 1, "crown", _("Win a quick match")),
    Goal("unos", Deed.UNO, 2, "chat", _("Call UNO %(target)s times")),
    Goal("top_half", Deed.TOP_HALF, 2, "chart", _("Finish in the top half %(target)s times")),
)
_SLOTS = (_FOR_TURNING_UP, _FOR_CARDS, _FOR_DOING_WELL)

MISSIONS = {mission.id: mission for slot in _SLOTS for mission in slot}
A_DAY = len(_SLOTS)


def of_day(day: date) -> list[Goal]:
    return [slot[day.toordinal() % len(slot)] for slot in _SLOTS]


def _keys(user_id: int, day: date) -> list[str]:
    """They name the slots, so that a release with other missions cannot pay a fourth on its first day."""
    return [f"mission:{user_id}:{day}:{slot + 1}" for slot in range(A_DAY)]


def payment(wallet: Wallet, day: date, mission: Goal) -> Transfer:
    return Transfer(
        key=_keys(wallet.pk, day)[of_day(day).index(mission)],
        kind=Kind.MISSION,
        amount=tariffs.current().mission,
        wallet=wallet,
        reason=mission.id,
    )


def payments(user_id: int, day: date, completed: list[Goal]) -> list[Transfer]:
    """What these missions of that day paid, oldest first."""
    paid = Transfer.objects.filter(key__in=_keys(user_id, day), reason__in=[each.id for each in completed])
    return list(paid.order_by("line"))
