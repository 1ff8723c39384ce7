from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db import models


class ProviderLogin(models.Model):
    """A log-in that came by a provider, so that disconnecting the provider can end it."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="provider_login")
    account = models.ForeignKey(SocialAccount, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"log-in by account {self.account_id}"
