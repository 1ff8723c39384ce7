"""Reads what a browser hands over. The site will post to its address, so that must be a push service's."""

import re

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, field_validator

from accounts.notification_models import Device
from core.refusals import Refusal

# Chrome and its kin (which use either of the first two), Firefox, Safari and Edge.
SERVICES = (
    "fcm.googleapis.com:443",
    "jmt17.google.com:443",
    "push.services.mozilla.com:443",
    "push.apple.com:443",
    "notify.windows.com:443",
)
# Far less than a URL may be, so that no two parsers can disagree about the host.
ADDRESS = re.compile(
    r"https://(?P<host>[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*)(:(?P<port>[1-9][0-9]{0,4}))?/[!-~]*"
)
AUTH_BYTES = 16


class Keys(BaseModel):
    p256dh: str
    auth: str

    @field_validator("p256dh")
    @classmethod
    def _is_a_point(cls, text: str) -> str:
        point = urlsafe_base64_decode(text)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if not point.startswith(b"\x04"):
            raise ValueError("it is compressed")
        return urlsafe_base64_encode(point)

    @field_validator("auth")
    @classmethod
    def _is_a_secret(cls, text: str) -> str:
        if len(secret := urlsafe_base64_decode(text)) != AUTH_BYTES:
            raise ValueError("its length is wrong")
        return urlsafe_base64_encode(secret)


class Subscription(BaseModel):
    endpoint: str = Field(max_length=Device.LONGEST_ENDPOINT)
    keys: Keys


def read(text: str) -> Subscription:
    try:
        subscription = Subscription.model_validate_json(text)
    except ValueError:
        raise Refusal("malformed", _("The site could not read that message.")) from None
    if not is_allowed(subscription.endpoint):
        message = _("This site does not know your browser’s push service. Try another browser.")
        raise Refusal("unknown_push_service", message)
    return subscription


def is_allowed(endpoint: str) -> bool:
    """An operator's host that names no port stands for any."""
    if (address := ADDRESS.fullmatch(endpoint)) is None:
        return False
    host = f".{address['host']}"
    spellings = (host, f"{host}:{address['port'] or 443}")
    return any(
        spelling.endswith(f".{allowed}")
        for allowed in (*SERVICES, *settings.UNO_PUSH_HOSTS)
        for spelling in spellings
    )
