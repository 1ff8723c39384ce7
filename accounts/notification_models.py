"""What accounts/notifications/ stores."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class NotificationKind(models.TextChoices):
    INVITATION = "invitation", _("A friend invites you")
    GROUP = "group", _("A group’s game is gathering, or about to start")
    DEALT = "dealt", _("Your table is dealt")
    TURN = "turn", _("It is your turn, and you have a minute or more")


class Device(models.Model):
    """A browser's subscription. It belongs to one log-in, and ends with it."""

    LONGEST_ENDPOINT = 2000

    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    # These three are the browser's. Whoever has them and the site's key can notify it.
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    # The host that it knows the site by. A push service asks whom to contact.
    site = models.CharField(max_length=255)
    language = models.CharField(max_length=8)
    # The kinds that are not wanted, so that a new kind needs no migration.
    declined = models.JSONField(default=list, blank=True)
    since = models.DateTimeField()

    tried_at = models.DateTimeField(null=True, blank=True)
    # What went wrong at that try, if anything.
    trouble = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return f"Device {self.pk}"

    @property
    def service(self) -> str:
        return urlsplit(self.endpoint).netloc

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in NotificationKind.values if kind not in self.declined]


class Notification(models.Model):
    """A device's latest of one kind. Once it is done with, only `about` is kept, so that it goes once."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=10, choices=NotificationKind)
    # Words by which the app that put it can tell if it still holds.
    about = models.CharField(max_length=80)
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    text = models.TextField(blank=True)
    url = models.CharField(max_length=200, blank=True)
    expires_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "kind"], name="one_notification_a_kind")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="notification_due")
        ]

    def __str__(self) -> str:
        return f"Notification {self.pk}"

    @property
    def tag(self) -> str:
        """On the device, and at its push service, a notification replaces the one with the same tag."""
        return NotificationKind.DEALT if self.kind == NotificationKind.TURN else self.kind
