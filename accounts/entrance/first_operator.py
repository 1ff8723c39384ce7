"""The link by which a site gets its first operator."""

from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.auth import operators
from accounts.club import site
from accounts.models import User
from core import clock
from core.refusals import Refusal

LASTS_MS = 3_600_000


def new_path() -> str:
    """A browser keeps the fragment to itself, so neither a proxy's log nor a link's preview gets it."""
    return reverse("first_operator", fragment=_signer().sign(str(clock.now_ms())))


def is_good(token: str) -> bool:
    try:
        return 0 <= clock.now_ms() - int(_signer().unsign(token)) < LASTS_MS
    except BadSignature:
        return False


def require_vacancy() -> None:
    if operators.every().exists():
        raise Refusal("has_operator", _("This site has an operator already."), status=403)


@transaction.atomic
def appoint(user: User) -> None:
    # This spends every link. It also locks the club's row, at which two who come at once take turns.
    site.change()
    require_vacancy()
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])


def _signer() -> Signer:
    # A chat app or a terminal might end the link at the usual colon.
    return Signer(salt=f"first operator {site.stored().changed_at}", sep=".")
