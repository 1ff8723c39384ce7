"""What a seat may say at any table. templates/gameplay/table/face.html draws each one."""

from django.utils.translation import gettext_lazy as _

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
