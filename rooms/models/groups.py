"""What makes a room last: its group, who belongs to it, and its table."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.identity import names
from accounts.models import User
from gameplay.models import Match


class Group(models.Model):
    UNVISITED_AT_MOST = timedelta(days=400)

    name = models.CharField(max_length=names.MAX_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Its months, its years and its weekly time are in this zone.
    zone = models.CharField(max_length=64)
    # Newcomers need no letting in.
    is_open = models.BooleanField(default=False)
    # 0 is Monday.
    weekly_day = models.PositiveSmallIntegerField(null=True, blank=True)
    weekly_time = models.TimeField(null=True, blank=True)
    weekly_set_at = models.DateTimeField(null=True, blank=True)
    # When its people are next told that the game is about to start.
    weekly_due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # When the last person left, once the room has been cleared for the next evening.
    rests_since = models.DateTimeField(null=True, blank=True)

    # The latest evening: its number, its count of matches, the day of the first and the end of the last.
    evening = models.PositiveIntegerField(default=0)
    evening_matches = models.PositiveIntegerField(default=0)
    evening_day = models.DateField(null=True, blank=True)
    last_played_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Group {self.pk}"

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    def people(self) -> models.QuerySet[User]:
        """Those who belong, the longest first."""
        belonging = User.objects.filter(belongings__group=self, belongings__state=Belonging.State.BELONGS)
        return belonging.order_by("belongings__since", "belongings__pk")

    def state_of(self, user: User | None) -> str | None:
        return self.belongings.filter(user=user).values_list("state", flat=True).first() if user else None

    def has(self, user: User | None) -> bool:
        return self.state_of(user) == Belonging.State.BELONGS


class Belonging(models.Model):
    """How someone stands with a group. Only those in the state BELONGS are its people."""

    class State(models.TextChoices):
        ASKING = "asking"
        # They have only watched so far, or a limit keeps them from belonging.
        LET_IN = "let_in"
        BELONGS = "belongs"
        # By the owner, who alone can undo it.
        REMOVED = "removed"

    ADMITTED = (State.LET_IN, State.BELONGS)

    group = models.ForeignKey(Group, models.CASCADE, related_name="belongings", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="belongings")
    state = models.CharField(max_length=8, choices=State)
    since = models.DateTimeField()
    # The last time that this guest was handed to another browser, and who allowed it.
    moved_at = models.DateTimeField(null=True, blank=True)
    moved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["since", "pk"]
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="belongs_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} {self.state} in group {self.group_id}"


class RoomResult(models.Model):
    """A match between people, or with no match, a title. Any room has them, since it may yet be kept."""

    room = models.ForeignKey("rooms.Room", models.CASCADE, related_name="results")
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    # Of a match, the fields of each person's `Finish`. Of a title, the winners' ids.
    people = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Result {self.pk} of room {self.room_id}"


class Period(models.TextChoices):
    EVENING = "evening", _("Evening")
    MONTH = "month", _("Month")
    YEAR = "year", _("Year")
    ALL = "all", _("All time")


class Score(models.Model):
    """One person's results in one period, added up as they happen. Only the latest evening has any."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="scores", db_index=False)
    period = models.CharField(max_length=8, choices=Period)
    first_day = models.DateField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    gained = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    titles = models.PositiveIntegerField(default=0)
    # How often they have finished ahead of each other person, by id.
    ahead_of = models.JSONField(default=dict, blank=True)
    # For the graph: `[step, gained]` after their latest steps. An evening's are matches; the rest, evenings.
    trail = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "period", "first_day", "user"], name="scored_once")
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in group {self.group_id}: {self.period} from {self.first_day}"
