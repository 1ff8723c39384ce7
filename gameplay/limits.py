"""How often one person may interrupt a table, or call on the coach."""

from django.utils.translation import gettext_lazy as _

from core.limits import HOUR, MINUTE, Limit

EMOTES = Limit("emotes", 5, 10, _("You are sending emotes too fast. Wait a few seconds."))
LEAVING = Limit("leaving", 10, MINUTE, _("You have left your seat too often. Wait a minute."))
PAUSING = Limit("pausing", 10, MINUTE, _("You have paused too often. Wait a minute."))
REVIEWS = Limit("reviews", 20, MINUTE, _("You have asked the coach too often. Wait a minute."))
RETRIES = Limit("retries", 120, HOUR, _("You have had many tries this hour. Come back a little later."))
