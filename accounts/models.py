from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"
        BOT = "bot"
        DELETED = "deleted"

    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MEMBER)
    display_name = models.CharField(max_length=40, blank=True)
    avatar = models.CharField(max_length=16, default="fox")
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)

    @property
    def name(self) -> str:
        return self.display_name or self.username

    @property
    def is_member(self) -> bool:
        """Only members hold gold, have friends and are ranked."""
        return self.kind == self.Kind.MEMBER

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT
