"""Why a command at the table was refused, in words."""

from django.utils.translation import gettext_lazy as _

from core.refusals import NOT_SAVED, Refusal

MESSAGES = {
    "unknown_command": _("The table does not know that command."),
    "unknown_card": _("There is no such card."),
    "unknown_emote": _("There is no such emote."),
    "needs_decision": _("A move must name the decision that it answers."),
    "stale": _("Too late: the table has moved on."),
    "match_over": _("This match is over."),
    "not_seated": _("You have no seat in this match."),
    "not_your_turn": _("It is not your turn."),
    "not_in_hand": _("You do not hold that card."),
    "no_match": _("That card matches neither the colour nor the number or symbol."),
    "only_drawn_card": _("After drawing you may play only the card you drew."),
    "penalty_owed": _("That card does not answer the penalty."),
    "needs_number": _("Only a number card may finish your hand."),
    "not_together": _("Those cards cannot be played together."),
    "needs_color": _("Name a colour for that card."),
    "color_first": _("A colour has to be named first."),
    "needs_target": _("Choose someone else to swap hands with."),
    "cannot_draw": _("You cannot draw now."),
    "cannot_keep": _("You have no drawn card that you may keep."),
    "cannot_accept": _("There is no penalty to accept."),
    "cannot_challenge": _("There is nothing that you may challenge."),
    "cannot_call": _("Call UNO on your turn, when you hold two cards."),
    "cannot_catch": _("That player cannot be caught now."),
    "cannot_stand_in": _("Only someone who is away, and has no turn clock, can be handed to the autopilot."),
    "not_in_the_lesson": _("Not that one just now. Follow the pointing hand."),
    "only_in_free_rooms": _("That is possible only in a room that does not play for gold."),
    "only_host_pauses": _("In a tournament, only the host can pause and resume."),
    "paused": _("The game is paused."),
    "not_saved": NOT_SAVED,
}


def refusal(reason: str) -> Refusal:
    """Its status matters only where the command came by a form."""
    return Refusal(reason, MESSAGES[reason], status={"not_seated": 403, "not_saved": 503}.get(reason, 409))
