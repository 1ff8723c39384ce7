"""Who may register, and who may come as a guest."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from accounts.club.models import SignupLink
from core import clock, sessions
from core.refusals import Refusal

# It carries a link's token past the log-in page and a provider's pages. Fetching a link stores nothing here.
COOKIE, COOKIE_SECONDS = "invite", 3600


def invite(*, uses: int = 1, days: int = SignupLink.USUAL_DAYS, note: str = "") -> SignupLink:
    return SignupLink.objects.create(uses=uses, note=note, expires_at=clock.now() + timedelta(days=days))


def token_of(request: HttpRequest) -> str:
    token = request.GET.get("invite") or request.COOKIES.get(COOKIE, "")
    # Anything else is no token, and could be neither looked for nor put in a cookie.
    return token if not token or (token.isascii() and token.isalnum() and len(token) <= 32) else "0"


def carry_token(request: HttpRequest, response: HttpResponseBase) -> None:
    if "invite" in request.GET:
        sessions.set_cookie(response, COOKIE, token_of(request), COOKIE_SECONDS)


def require_open(token: str) -> None:
    if settings.UNO_SIGNUP == "closed" or (settings.UNO_SIGNUP == "invite" and not _usable(token).exists()):
        raise _turned_away(token)


def admit(*, user_id: int, token: str) -> None:
    """In the transaction that registers them. The update decides between two who want a link's last use."""
    if settings.UNO_SIGNUP == "closed":
        raise _turned_away(token)
    if token and _usable(token).update(used=F("used") + 1):
        SignupLink.objects.get(token=token).joined.add(user_id)
    elif settings.UNO_SIGNUP == "invite":
        raise _turned_away(token)


def require_guests() -> None:
    if not settings.UNO_GUESTS:
        raise Refusal("no_guests", _("This site has no guests. Please log in to play."), status=403)


def _usable(token: str) -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(
        token=token, is_revoked=False, used__lt=F("uses"), expires_at__gt=clock.now()
    )


def _turned_away(token: str) -> Refusal:
    if settings.UNO_SIGNUP == "closed":
        return Refusal("signup_closed", _("This site takes no new members just now."), status=403)
    if token:
        return Refusal(
            "bad_invitation", _("That invitation has expired, is used up or was revoked."), status=403
        )
    return Refusal("invitation_needed", _("To join this site you need an invitation link."), status=403)
