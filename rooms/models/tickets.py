"""The quick-match queue."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from gameplay import modes


class HeldTickets(models.Manager["QueueTicket"]):
    def get_queryset(self) -> models.QuerySet["QueueTicket"]:
        return super().get_queryset().filter(lapsed=False)


class QueueTicket(models.Model):
    """Someone's wait for a quick match. Two tickets that name each other as partner are a pair."""

    class Dropped(models.TextChoices):
        NO_GOLD = "no_gold", _("You no longer have the gold for this match.")
        NO_PARTNER = "no_partner", _("Your partner cannot play just now.")

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    mode = models.CharField(max_length=16, choices=modes.choices)
    # One of the higher stakes, or 0 for the ordinary entry. Each mode has a queue for each.
    stake = models.PositiveIntegerField(default=0)
    boost = models.BooleanField(default=False)
    # Its holder would rather have bots than wait for more people.
    hurried = models.BooleanField(default=False)
    # The names of the house bots that its holder would like to meet again.
    bots = models.JSONField(default=list, blank=True)
    partner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    # A dropped ticket stays until it lapses, so that its page can say why.
    dropped = models.CharField(max_length=10, choices=Dropped, blank=True)
    # Its page was closed, rather than falling silent.
    left = models.BooleanField(default=False)
    # It is no place in the queue, and is only kept in case its page is heard again.
    lapsed = models.BooleanField(default=False)

    with_lapsed = models.Manager()
    objects = HeldTickets()

    def __str__(self) -> str:
        return f"{self.user_id} waits for {self.mode}"

    @property
    def patience(self) -> timedelta:
        """How long it outlasts its page. A partner may have to be fetched from a chat app."""
        return timedelta(minutes=2) if self.partner_id else timedelta(seconds=10)
