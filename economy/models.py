from datetime import date

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from economy.tariffs import TARIFFS, Price, current

MOST_BOOSTS = 3
MATCHES_TO_BE_PLACED = 10


class Wallet(models.Model):
    """A member's gold. Its row is also the lock for their boosts, results and standings."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True)
    balance = models.BigIntegerField(default=0)
    lines = models.PositiveIntegerField(default=0)
    boosts = models.PositiveSmallIntegerField(default=0)
    closed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(name="wallet_is_not_overdrawn", condition=Q(balance__gte=0)),
            models.CheckConstraint(name="wallet_holds_few_boosts", condition=Q(boosts__lte=MOST_BOOSTS)),
        ]

    def __str__(self) -> str:
        return f"wallet {self.pk}"

    @property
    def can_pay(self) -> bool:
        """The ordinary entry."""
        return self.balance >= current().entry


class Pot(models.Model):
    """The entries of one match. Like the house, it has no stored balance: the ledger gives it."""

    class State(models.TextChoices):
        OPEN = "open"
        SETTLED = "settled"
        REFUNDED = "refunded"

    match_id = models.BigIntegerField(primary_key=True)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    public = models.BooleanField()
    entry = models.PositiveIntegerField()
    tariff = models.PositiveSmallIntegerField()
    # User ids. Among the entrants, null is a house bot.
    entrants = models.JSONField()
    boosted = models.JSONField(default=list)
    # The outcome, once settled; the lists go by seat.
    teams = models.BooleanField(default=False)
    points = models.JSONField(default=list)
    ranks = models.JSONField(default=list)
    scores = models.JSONField(default=list)

    class Meta:
        indexes = [models.Index(name="open_pots", fields=["match_id"], condition=Q(state="open"))]

    def __str__(self) -> str:
        return f"pot of match {self.pk}"

    @property
    def price(self) -> Price:
        return Price(self.entry, TARIFFS[self.tariff])

    @property
    def size(self) -> int:
        return self.entry * len(self.entrants)


class Kind(models.TextChoices):
    WELCOME = "welcome", _("Welcome gold")
    GIFT = "gift", _("Daily gift")
    REFILL = "refill", _("Refill")
    MISSION = "mission", _("Daily mission")
    ENTRY = "entry", _("Match entry")
    SCORE = "score", _("Score")
    GOING_OUT = "going_out", _("Bonus for going out")
    GOOD_CALLS = "good_calls", _("Bonus for challenges and catches")
    BOOST = "boost", _("Bonus from a boost")
    REFUND = "refund", _("Entry returned")
    PURCHASE = "purchase", _("Bought in the shop")
    CORRECTION = "correction", _("Correction")
    CLOSING = "closing", _("Account closed")


POT_KINDS = (Kind.ENTRY, Kind.SCORE, Kind.REFUND)


class Transfer(models.Model):
    """Both sides of one movement of gold, in one row, so that half of it cannot exist.

    `wallet` (or the house, where it is null) gains `amount`. The other side loses it: the pot for
    POT_KINDS, and the house for the rest. Triggers refuse to change or remove a row.
    """

    key = models.CharField(max_length=80)
    at = models.DateTimeField()
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()
    tariff = models.PositiveSmallIntegerField()
    wallet = models.ForeignKey(Wallet, models.PROTECT, null=True, related_name="transfers", db_index=False)
    pot = models.ForeignKey(Pot, models.PROTECT, null=True, related_name="transfers")
    # The wallet's own count of its transfers, from 1, and what it held after this one.
    line = models.PositiveIntegerField(null=True)
    balance = models.BigIntegerField(null=True)
    # An operator's own words, or the id of a mission or of a look.
    reason = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="transfer_happens_once", fields=["key"]),
            models.UniqueConstraint(name="transfer_has_its_own_line", fields=["wallet", "line"]),
            models.CheckConstraint(
                name="transfer_has_two_sides",
                condition=Q(kind__in=POT_KINDS, pot__isnull=False)
                | (~Q(kind__in=POT_KINDS) & Q(wallet__isnull=False)),
            ),
        ]
        indexes = [
            # Totals and filters are answered from this index alone.
            models.Index(name="history_by_kind", fields=["wallet", "kind", "line", "at", "amount"]),
            models.Index(name="transfer_made", fields=["at"]),
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def label(self) -> str:
        # get_kind_display would translate every kind for each line.
        return str(Kind(self.kind).label)

    @property
    def day(self) -> date:
        """For whoever is reading."""
        return localdate(self.at)


class Result(models.Model):
    """What a settled match meant for one person."""

    pot = models.ForeignKey(Pot, models.PROTECT, related_name="results", db_index=False)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    went_out = models.BooleanField()
    good_calls = models.PositiveIntegerField()
    mostly_autopilot = models.BooleanField()
    bonus = models.PositiveIntegerField()
    balance = models.BigIntegerField()
    day = models.DateField()
    # The ids of the people played against, in order: empty against bots alone.
    opponents = models.TextField(blank=True)
    # Null where the match does not count toward ratings and rankings.
    rating = models.IntegerField(null=True)
    rating_change = models.IntegerField(null=True)
    # True once the league that it brought has had its moment.
    celebrated = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_result_a_match", fields=["pot", "wallet"])]
        indexes = [
            models.Index(
                name="counted_results", fields=["wallet", "day", "id"], condition=Q(rating__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"seat {self.seat} of match {self.pot_id}"


class Standing(models.Model):
    """A member's counted matches in one week, one month or all time, and their rating after the last."""

    ALL_TIME = "all"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    period = models.CharField(max_length=8)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    gold = models.BigIntegerField(default=0)
    rating = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    # In all time, whatever the period.
    rated_matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_standing_a_period", fields=["user", "period"])]
        indexes = [
            # A rank is counted from one of these alone.
            models.Index(name="ranking_by_rating", fields=["period", "-rating", "user", "rated_matches"]),
            models.Index(name="ranking_by_gold", fields=["period", "-gold", "user"]),
            models.Index(name="ranking_by_wins", fields=["period", "-wins", "user"]),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} in {self.period}"

    @property
    def is_placed(self) -> bool:
        return self.rated_matches >= MATCHES_TO_BE_PLACED


class Tally(models.Model):
    """How often someone has done each deed: in all their matches, or in one day's public matches."""

    ALL_TIME = "all"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    period = models.CharField(max_length=10)
    deeds = models.JSONField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(name="one_tally_a_period", fields=["user", "period"])]

    def __str__(self) -> str:
        return f"deeds of user {self.user_id} in {self.period}"


class Advance(models.Model):
    """What one match did for one person's goals. Each is stored by id, as its count after and before."""

    pk = models.CompositePrimaryKey("user_id", "match_id")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match_id = models.BigIntegerField()
    missions = models.JSONField()
    achievements = models.JSONField()

    def __str__(self) -> str:
        return f"advance of user {self.user_id} in match {self.match_id}"
