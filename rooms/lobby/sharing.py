"""The address of a room that other devices can open."""

import io
import ipaddress
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static

from rooms.models import Room


def context(request: HttpRequest, room: Room) -> dict[str, Any]:
    site = site_url(request)
    return {
        "room": room,
        "link": site + room.get_absolute_url(),
        "link_is_local": is_local(site),
        "picture": site + static("art/invitation.png"),
    }


def site_url(request: HttpRequest) -> str:
    asked = f"{request.scheme}://{request.get_host()}"
    return settings.UNO_PUBLIC_URL or (settings.UNO_LAN_URL if is_local(asked) else "") or asked


def is_local(url: str) -> bool:
    """Whether the address means "this computer" to whoever opens it."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def qr_png(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(url, error="m").save(picture, kind="png", scale=12, dark="#1d1447")
    return picture.getvalue()
