"""The browsers that someone is in a room with: their open tabs, and another that asks for their seat."""

from datetime import timedelta

from django.conf import settings
from django.db import models


class OpenPage(models.Model):
    """One of a member's tabs. While another is open, closing one is not going away."""

    id = models.UUIDField(primary_key=True)
    member = models.ForeignKey("Member", models.CASCADE, related_name="open_pages")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A page of member {self.member_id}"


class SeatClaim(models.Model):
    """Someone in another browser says that they are this guest, and waits to be believed."""

    PATIENCE = timedelta(minutes=10)

    member = models.OneToOneField("Member", models.CASCADE, primary_key=True, related_name="claim")
    secret_hash = models.CharField(max_length=64)
    # Shown to both sides, so that whoever answers can tell whose claim it is.
    number = models.PositiveSmallIntegerField()
    granted = models.BooleanField(default=False)
    granted_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A claim to the seat of member {self.member_id}"
