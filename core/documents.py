"""A browser keeps one document, and swaps screens into it. static/js/screens.js is the other half."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest
from django.utils.translation import get_language

RELOAD = '<div hx-swap-oob="beforeend:body"><meta http-equiv="refresh" content="0"></div>'


def edition() -> str:
    """Changes with any script or style. A document of another edition may not be able to read our HTML."""
    return getattr(staticfiles_storage, "manifest_hash", "") or "source"


def key_of(request: HttpRequest) -> str:
    """A screen fits only a document with the same scripts, words and socket."""
    return f"{edition()}.{get_language()}.{request.user.pk}"


def wants_a_screen(request: HttpRequest) -> bool:
    return "X-Document" in request.headers and request.headers["X-Document"] == key_of(request)


def context(request: HttpRequest) -> dict[str, str]:
    """Names the template that base.html extends."""
    return {"frame": "screen.html" if wants_a_screen(request) else "document.html"}
