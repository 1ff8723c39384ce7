from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.participants import Participant
from economy.tariffs import TARIFFS, Price
from gameplay import modes


class Match(models.Model):
    class Status(models.TextChoices):
        LIVE = "live"
        OVER = "over"
        VOID = "void"

    mode = models.CharField(max_length=16, choices=modes.choices)
    status = models.CharField(max_length=4, choices=Status, default=Status.LIVE)
    for_gold = models.BooleanField()
    entry = models.PositiveIntegerField()
    tariff = models.PositiveSmallIntegerField()
    seed_hash = models.CharField(max_length=64)
    dealt_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    void_reason = models.CharField(max_length=200, blank=True)

    # Secret while the match is live: it holds every hand and the seed.
    snapshot = models.TextField()
    version = models.PositiveIntegerField(default=0)
    # Both in ms since the epoch.
    stepped_at = models.BigIntegerField()
    due_at = models.BigIntegerField(null=True, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    # Set with the end, and cleared once the other apps have heard of it: see matches/wrap_up.py.
    wrap_up_at = models.BigIntegerField(null=True, blank=True)
    # Set when it is over, and cleared once its deeds are in its players' tallies: see deeds/counting.py.
    deeds_at = models.BigIntegerField(null=True, blank=True)
    # It ended under a release that had no missions, so it counts for achievements only.
    before_missions = models.BooleanField(default=False)
    # Its steps are gone, and its snapshot has no piles: see pruning.py.
    pruned_at = models.DateTimeField(null=True, blank=True)

    onlookers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="watched_matches", blank=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["dealt_at"], name="match_dealt"),
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="match_due"),
            models.Index(
                fields=["wrap_up_at"], condition=models.Q(wrap_up_at__isnull=False), name="match_to_wrap_up"
            ),
            models.Index(
                fields=["deeds_at", "id"], condition=models.Q(deeds_at__isnull=False), name="match_to_count"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(status="live", due_at__isnull=False)
                | (~models.Q(status="live") & models.Q(due_at__isnull=True)),
                name="match_due_exactly_while_live",
            )
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def is_public(self) -> bool:
        return modes.MODES[self.mode].public

    @property
    def price(self) -> Price:
        return Price(self.entry, TARIFFS[self.tariff])

    @property
    def is_live(self) -> bool:
        return self.status == self.Status.LIVE


class Seat(Participant):
    """A person's place in a match, or a house bot's (no user). The figures are written at the end."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    bot_level = models.CharField(max_length=8, blank=True)
    live = models.BooleanField(default=True)
    # Its owner was put out of the room in mid-match, so it no longer lets them see the match.
    removed_at = models.DateTimeField(null=True, blank=True)
    # The match's mode, and what that says. They are repeated here for the indexes below.
    mode = models.CharField(max_length=16, db_default="", default="")
    public = models.BooleanField(default=False)

    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    # First, and ahead of someone: a draw is no win.
    won = models.BooleanField(default=False)
    points = models.PositiveSmallIntegerField(default=0)
    score = models.PositiveIntegerField(default=0)
    bonus = models.PositiveIntegerField(default=0)
    challenges = models.PositiveSmallIntegerField(default=0)
    challenges_won = models.PositiveSmallIntegerField(default=0)
    catches = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["match_id", "number"]
        indexes = [
            # The record between two players is answered from this index alone.
            models.Index(fields=["user", "-match", "rank", "public"], name="seat_history"),
            # And a profile's record from this one, which is in the order of its rows.
            models.Index(
                fields=["user", "mode", "rank", "public", "won", "challenges", "challenges_won", "catches"],
                condition=models.Q(public=True, rank__isnull=False),
                name="seat_record",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_once"),
            models.UniqueConstraint(fields=["user"], condition=models.Q(live=True), name="one_live_match"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of match {self.match_id}"


def user_ids_of(seats: Iterable[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id]


class Step(models.Model):
    """What took a match to one version. Its events are secret while the match is live."""

    FORMAT = 1

    pk = models.CompositePrimaryKey("match_id", "version")
    match = models.ForeignKey(Match, models.PROTECT, related_name="steps", db_index=False)
    version = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    at = models.BigIntegerField()
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    command = models.JSONField(null=True, blank=True)
    events = models.JSONField()

    class Meta:
        ordering = ["match_id", "version"]

    def __str__(self) -> str:
        return f"Step {self.version} of match {self.match_id}"


class BotRecord(models.Model):
    """How often a person has finished ahead of one house bot, and behind it."""

    pk = models.CompositePrimaryKey("user_id", "character")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    character = models.CharField(max_length=16)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"User {self.user_id} against {self.character}"


class Attempt(models.Model):
    """A match that was dealt for a rung of the ladder."""

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    rung = models.PositiveSmallIntegerField()
    climbed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["user", "climbed", "rung"], name="attempt_height")]

    def __str__(self) -> str:
        return f"Rung {self.rung} in match {self.match_id}"
