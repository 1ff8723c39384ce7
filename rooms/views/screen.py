"""The shared screen's page. Its socket fills it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rooms.lobby import codes, sharing
from rooms.screen import scenes


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    room = codes.find(request, code)
    if code != room.code:
        return redirect("room_screen", room.code)
    context = sharing.context(request, room) | {
        "scene": scenes.state_of(room, code, None).scene,
        "site": sharing.site_url(request).partition("//")[2] + settings.UNO_SUB_PATH,
    }
    # It is the same page while watching is off, so that it starts once the host allows it.
    return render(request, "rooms/screen/page.html", context, status=200 if room.watching else 403)
