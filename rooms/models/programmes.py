"""What a series and a tournament store. One hand needs only its match."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.participants import Participant
from gameplay.models import Match


class Format(models.TextChoices):
    TABLE = "table", _("One table")
    KNOCKOUT = "knockout", _("Knockout")
    ROUNDS = "rounds", _("Rounds")


class StoredProgramme(models.Model):
    """A programme of several deals, from its first to its end."""

    # While it is `held` for a break, this is when it is given up instead.
    next_deal_at = models.DateTimeField(null=True, blank=True)
    held = models.BooleanField(default=False)
    # It ends early, as soon as no match is live.
    stopping = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True


class Series(StoredProgramme):
    """Hands to a target. The totals are not stored: they follow from the hands' seats."""

    target = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"Series {self.pk}"


class Hand(models.Model):
    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="hand")
    series = models.ForeignKey(Series, models.PROTECT, related_name="hands")

    def __str__(self) -> str:
        return f"Match {self.match_id} in series {self.series_id}"


class Tournament(StoredProgramme):
    """It outlasts its room. While it runs, the standings follow from its tables."""

    room = models.ForeignKey("rooms.Room", models.PROTECT, related_name="tournaments")
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    format = models.CharField(max_length=8, choices=Format)
    rounds = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()

    # The latest that has been dealt.
    round = models.PositiveSmallIntegerField(default=0)
    # Stored at the end, so that no later arithmetic changes them: the fields of each `Position`, best first.
    final_standings = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Tournament {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def takes_latecomers(self) -> bool:
        return not (self.is_knockout or self.stopping) and self.round < self.rounds


class Contestant(Participant):
    """A user in a tournament, or a house bot (no user)."""

    class Why(models.TextChoices):
        HOST = "host"
        REMOVED = "removed"  # from the room
        SUSPENDED = "suspended"
        GONE = "gone"  # a guest who has logged out, or a deleted account

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entrants")
    member = models.ForeignKey("rooms.Member", models.SET_NULL, null=True, related_name="entries")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    dropped = models.BooleanField(default=False)
    why_dropped = models.CharField(max_length=9, choices=Why, blank=True)
    # The round of their last drop. It stays if they are seated again, which is from the round after.
    dropped_in = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entered_once")]

    def __str__(self) -> str:
        return f"Contestant {self.pk} of tournament {self.tournament_id}"

    def is_out_of(self, round: int) -> bool:
        return self.dropped or self.dropped_in == round


class Table(models.Model):
    """One hand of a round. A table that plays again gets another row, with the same number."""

    class State(models.TextChoices):
        LIVE = "live"
        SETTLED = "settled"
        UNSETTLED = "unsettled"
        PLAYED_AGAIN = "played_again"

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField()
    state = models.CharField(max_length=12, choices=State, default=State.LIVE)
    # These three are in seat order. Whoever was dropped by its end is ranked last here, unlike in the match.
    entrants = models.JSONField()
    # There are none of these while it is played, or if it does not count.
    ranks = models.JSONField(default=list, blank=True)
    points = models.JSONField(default=list, blank=True)
    someone_acted = models.BooleanField(default=False)

    class Meta:
        ordering = ["round", "number", "match_id"]
        indexes = [models.Index(fields=["tournament", "round"], name="tables_of_a_round")]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number"],
                condition=~models.Q(state="played_again"),
                name="table_dealt_once",
            )
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of round {self.round} in tournament {self.tournament_id}"

    @property
    def is_live(self) -> bool:
        return self.state == self.State.LIVE
