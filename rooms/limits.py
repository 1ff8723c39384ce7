"""How often one person may gather a table, or talk at one."""

from django.utils.translation import gettext_lazy as _

from core.limits import HOUR, MINUTE, Limit

ROOMS = Limit("rooms", 20, HOUR, _("You have opened a lot of rooms. Try again in an hour."))
INVITATIONS = Limit("invitations", 60, HOUR, _("That is a lot of invitations. Try again in an hour."))
WRONG_CODES = Limit("codes", 300, 10 * MINUTE, _("Too many wrong room codes. Try again in ten minutes."))
CHAT = Limit("chat", 8, 10, _("You are sending messages too fast. Wait a few seconds."))
PRACTICE = Limit("practice", 120, HOUR, _("That is a lot of practice matches. Try again in an hour."))
SEAT_CLAIMS = Limit(
    "claims", 60, HOUR, _("Too many seats have been asked for from here. Try again in an hour.")
)
CALLS = Limit("calls", 1, 10 * MINUTE, _("Everyone was called just now. Give them ten minutes."))
WEEKLY_TIMES = Limit("weekly", 10, HOUR, _("That is a lot of changes. Try again in an hour."))
NUDGES = Limit("nudges", 20, HOUR, _("That is a lot of nudges. Try again in an hour."))
NUDGED = Limit("nudged", 1, MINUTE, _("They were nudged just now. Give them a minute."))
ASKING_IN = Limit("asking-in", 10, HOUR, _("You have asked to be let in a lot. Try again in an hour."))
GROUP_CHANGES = Limit("groups", 20, HOUR, _("That is a lot of new names and links. Try again in an hour."))
PEOPLE_IN_A_GROUP = 200
GROUPS_OF_A_PERSON = 20
NEWCOMERS_WAITING = 64
FACES_AT_THE_DOOR = 16
WATCHERS = 100
# Of one core, for drawing what changes in all of a process's crowded rooms together.
CROWDS_PERCENT = 20
SCREENS_AN_ADDRESS = 10
FARTHEST_START_DAYS = 30
