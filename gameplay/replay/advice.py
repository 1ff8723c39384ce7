"""The hard bot's choice beside the viewer's own, in words."""

from django.utils.translation import gettext as _

from accounts.identity.names import isolated
from gameplay.engine import Command
from gameplay.matches.table_view import Lineup
from gameplay.replay.moments import Advice
from gameplay.table import names


def advice_context(advice: Advice, lineup: Lineup) -> dict[str, str | bool]:
    return {
        "suggested": _in_words(advice.suggested, lineup),
        "made": _in_words(advice.made, lineup) if advice.made else _("No move"),
        "by_autopilot": advice.by_autopilot,
        "same": bool(advice.made and advice.made._replace(uno=None) == advice.suggested._replace(uno=None)),
    }


def _in_words(move: Command, lineup: Lineup) -> str:
    if move.card is None and move.color:
        return _("Choose %(color)s") % {"color": names.of_color(move.color)}
    if move.card is None:
        return {
            "draw": _("Draw a card"),
            "keep": _("Keep"),
            "accept": _("Accept"),
            "challenge": _("Challenge"),
        }[move.do]
    card = names.of_card(move.card)
    if move.last:
        card = _("%(card)s and its equals, with %(last)s on top") % {
            "card": card,
            "last": names.of_card(move.last),
        }
    if move.color:
        return _("%(card)s, choosing %(color)s") % {"card": card, "color": names.of_color(move.color)}
    if move.target is not None:
        return _("%(card)s, swapping with %(name)s") % {
            "card": card,
            "name": isolated(lineup.players[move.target].name),
        }
    return card
