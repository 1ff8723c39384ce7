from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from gameplay.models import Mode

TABLE_SIZES: dict[str, int] = {Mode.CLASSIC: 4, Mode.TEAMS: 4, Mode.DUEL: 2}


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    NORMAL = "normal", _("Normal")
    HARD = "hard", _("Hard")


class Place(models.Model):
    """A place in the quick-match queue. Two places that name each other as partner are a pair."""

    class Dropped(models.TextChoices):
        NO_GOLD = "no_gold", _("You no longer have the gold for this match.")
        NO_PARTNER = "no_partner", _("Your partner cannot play just now.")

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    mode = models.CharField(max_length=8, choices=Mode)
    boost = models.BooleanField(default=False)
    partner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    # A dropped place stays until it lapses, so that its page can say why.
    dropped = models.CharField(max_length=10, choices=Dropped, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(partner=None) | Q(mode="teams"), name="partners_only_in_teams")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} waits for {self.mode}"

    @property
    def patience(self) -> timedelta:
        """How long it outlasts its page. A partner may have to be fetched from a chat app."""
        return timedelta(minutes=2) if self.partner_id else timedelta(seconds=10)
