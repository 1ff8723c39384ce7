"""The providers that the settings name."""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

OPENID, WECHAT, KAKAO = "sso", "weixin", "kakao"
TITLES = {OPENID: _("Single sign-on"), WECHAT: _("WeChat"), KAKAO: _("Kakao")}


class Provider(NamedTuple):
    id: str
    name: str
    # Whoever it vouches for may register, whatever UNO_SIGNUP says.
    admits: bool
    # What its accounts are stored under.
    key: str

    @property
    def keys(self) -> set[str]:
        """Accounts from before addresses were kept have only the id, until someone next logs in."""
        return {self.key, self.id}

    def serves(self, request: HttpRequest) -> bool:
        """WeChat shows a QR code, and a phone cannot scan its own screen."""
        browser = request.headers.get("User-Agent", "")
        return self.id != WECHAT or "Mobi" not in browser or "iPad" in browser


def offered() -> list[Provider]:
    return [_provider(kind, each["APP"]) for kind, each in settings.SOCIALACCOUNT_PROVIDERS.items()]


def find(provider_id: str) -> Provider:
    for each in offered():
        if each.id == provider_id:
            return each
    raise Http404


def gate() -> Provider | None:
    """The OpenID provider, where someone whom it removes could not simply sign up again."""
    openid = next((each for each in offered() if each.id == OPENID), None)
    return openid if openid and (openid.admits or settings.UNO_SIGNUP != "open") else None


def openid_key(address: str) -> str:
    """An id means something only at its own issuer: another may give the same one to someone else."""
    return f"{OPENID} {address.partition('/.well-known/')[0]}"[:200]


def _provider(kind: str, app: dict[str, Any]) -> Provider:
    id = app.get("provider_id", kind)
    key = openid_key(app["settings"]["server_url"]) if id == OPENID else id
    return Provider(id, app.get("name") or str(TITLES[id]), app.get("admits", False), key)
