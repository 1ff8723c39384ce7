"""How often one person may interrupt a table."""

from django.utils.translation import gettext_lazy as _

from core.limits import MINUTE, Limit

EMOTES = Limit("emotes", 5, 10, _("You are sending emotes too fast. Wait a few seconds."))
LEAVING = Limit("leaving", 10, MINUTE, _("You have left your seat too often. Wait a minute."))
PAUSING = Limit("pausing", 10, MINUTE, _("You have paused too often. Wait a minute."))
