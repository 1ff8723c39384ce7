from django.db import models

from accounts.identity import avatars
from accounts.models import User


class Participant(models.Model):
    """Whoever has a place in a match, a room or a tournament: a user, or with none, a house bot."""

    bot_name = models.CharField(max_length=20, blank=True)
    # In the place of the user's own, which someone else in the room has too.
    lent_avatar = models.CharField(max_length=16, blank=True)

    # Each subclass declares the field.
    user: "models.ForeignKey[User | None, User | None]"

    class Meta:
        abstract = True

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.bot_name

    @property
    def avatar(self) -> str:
        return (self.lent_avatar or self.user.avatar) if self.user else avatars.of_house_bot(self.bot_name)

    @property
    def is_bot(self) -> bool:
        return self.user is None or self.user.is_bot
