"""What the site saw of the doctor's request. It tells only a doctor with the same key and database."""

import secrets
from typing import NamedTuple

from django.core.signing import BadSignature, Signer
from django.db import Error
from django.http import HttpRequest

from config.operating import schema
from core import clock
from core.requests import address_of

PARAMETER, HEADER = "doctor", "X-Uno-Echo"


class Echo(NamedTuple):
    client: str
    forwarded_for: str
    scheme: str
    host: str
    at_ms: int


def signer() -> Signer:
    # A site that was restored on a new server has the old server's key, but not its database.
    return Signer(salt=f"doctor {schema.made_at().isoformat()}")


def question(signer: Signer) -> str:
    return signer.sign(secrets.token_hex(8))


def answer(request: HttpRequest) -> dict[str, str]:
    """As headers."""
    if PARAMETER not in request.GET:
        return {}
    try:
        (own := signer()).unsign(request.GET[PARAMETER])
    except (BadSignature, Error):
        return {}
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    seen = Echo(address_of(request), forwarded_for, str(request.scheme), request.get_host(), clock.now_ms())
    return {HEADER: own.sign_object(seen)}


def read(signer: Signer, header: str) -> Echo | None:
    try:
        return Echo(*signer.unsign_object(header))
    except BadSignature:
        return None
