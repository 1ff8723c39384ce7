import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core import clock

PRODUCT = "Together Uno"


class Club(models.Model):
    """There is one row, or none until the operator saves it."""

    ID = 1

    name = models.CharField(_("the site’s name"), max_length=40, blank=True)
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        help_text=_("Whom to ask for help, such as an e-mail address. Visitors see it too."),
    )
    rules = models.TextField(_("club rules"), max_length=5000, blank=True)
    announcement = models.CharField(
        _("announcement"), max_length=300, blank=True, help_text=_("Open pages show it within seconds.")
    )
    maintenance = models.BooleanField(
        _("maintenance"), default=False, help_text=_("Live matches finish, and no more are dealt.")
    )
    barred_words = models.TextField(
        _("words that no name may hold"),
        max_length=20_000,
        blank=True,
        help_text=_(
            "One on each line. “rat” refuses Big_Rat, but not Pirate. “*rat*” refuses both, "
            "and then “!pirate” lets that word through."
        ),
    )
    changed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.name or PRODUCT


def new_token() -> str:
    return secrets.token_hex(16)


def usual_expiry() -> datetime:
    return clock.now() + timedelta(days=SignupLink.USUAL_DAYS)


class SignupLink(models.Model):
    """An invitation to register."""

    MOST_USES, LONGEST_NOTE = 5000, 100
    USUAL_DAYS, MOST_DAYS = 7, 365

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    note = models.CharField(_("note"), max_length=LONGEST_NOTE, blank=True, help_text=_("Only staff see it."))
    uses = models.PositiveSmallIntegerField(
        _("uses"), default=1, validators=[MinValueValidator(1), MaxValueValidator(MOST_USES)]
    )
    used = models.PositiveSmallIntegerField(_("used"), default=0, editable=False)
    expires_at = models.DateTimeField(_("expires"), default=usual_expiry)
    is_revoked = models.BooleanField(_("revoked"), default=False, db_default=False)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    joined = models.ManyToManyField(settings.AUTH_USER_MODEL, editable=False, related_name="came_by")

    class Meta:
        verbose_name, verbose_name_plural = _("invitation link"), _("invitation links")

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def path(self) -> str:
        return reverse("account_signup", query={"invite": self.token})
