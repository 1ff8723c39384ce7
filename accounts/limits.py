"""Limits on what people do with accounts. Those by address leave room for a whole school class behind one.

Those on the forms replace allauth's, which refuse whoever waits a second for their lock, and fail
while Redis is away.
"""

from django.utils.translation import gettext_lazy as _

from core.limits import HOUR, MINUTE, Limit

SIGN_UPS = Limit("signups", 300, HOUR, _("Too many people have registered from here. Try again in an hour."))
LOGINS = Limit("logins", 200, MINUTE, _("Too many log-ins from this address. Wait a minute."))
WRONG_PASSWORDS = Limit(
    "passwords", 10, 5 * MINUTE, _("Too many wrong passwords for this name. Try again in five minutes.")
)
RESETS = Limit("resets", 60, HOUR, _("Too many password resets from this address. Try again in an hour."))
MAILS = Limit("mails", 5, HOUR, _("That address has had a lot of e-mail from here. Try again in an hour."))
CONFIRMATIONS = Limit("confirmations", 10, HOUR, _("That is a lot of e-mail. Try again in an hour."))
EXPORTS = Limit("exports", 10, HOUR, _("That is a lot of downloads. Try again in an hour."))
NEW_BOTS = Limit("bots", 10, HOUR, _("That is a lot of new bots. Try again in an hour."))
GUESTS = Limit("guests", 200, HOUR, _("Too many guests have come from this address. Try again in an hour."))
NAME_CHANGES = Limit("names", 10, HOUR, _("That is a lot of new names. Try again in an hour."))
FRIEND_REQUESTS = Limit("friends", 50, HOUR, _("That is a lot of friend requests. Try again in an hour."))
REPORTS = Limit("reports", 10, HOUR, _("That is a lot of reports. Try again in an hour."))
SUBSCRIPTIONS = Limit("subscriptions", 30, HOUR, _("That is a lot of changes. Try again in an hour."))
SOCKETS_PER_USER = 20
DEVICES_PER_USER = 10
