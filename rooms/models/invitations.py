"""Invitations to a room."""

from django.conf import settings
from django.db import models


class Invitation(models.Model):
    room = models.ForeignKey("Room", models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "recipient"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.sender_id} invites {self.recipient_id} to room {self.room_id}"
