"""What a seat may say: the free emotes, which templates/gameplay/table/face.html draws, and a worn set's."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.identity import looks
from core.refusals import Refusal

EMOTES = {
    "hello": _("Hello!"),
    "nice": _("Nice move!"),
    "laugh": _("Ha ha!"),
    "wow": _("Wow!"),
    "ouch": _("Ouch!"),
    "think": _("Hmm…"),
    "thanks": _("Thanks!"),
    "good_game": _("Good game!"),
}
SET_OF = {emote: name for name, emotes in looks.EMOTES.items() for emote in emotes}


def offered(emote_set: str) -> list[str]:
    return [*looks.EMOTES.get(emote_set, ()), *EMOTES]


def words_of(emote: str) -> Promise:
    return looks.EMOTES[SET_OF[emote]][emote] if emote in SET_OF else EMOTES[emote]


def require_offered(emote: str, emote_set: str) -> None:
    if emote not in offered(emote_set):
        raise Refusal("unknown_emote", _("You are not wearing that set of emotes."))
