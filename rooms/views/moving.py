"""A guest's two ways to bring their seat to this browser."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from core.refusals import Refusal
from core.requests import whole_number_in
from rooms.display import door
from rooms.lobby import claims, codes, moving
from rooms.views.door import way_in


@require_http_methods(["GET", "HEAD", "POST"])
def private_link(request: HttpRequest, code: str, member_id: int, key: str) -> HttpResponse:
    room = codes.find(request, code)
    if any(each.pk == member_id and each.user == request.user for each in room.everyone()):
        return redirect(way_in(request, room))
    try:
        if request.method == "POST":
            moving.move_by_link(request=request, room=room, member_id=member_id, key=key)
            return redirect(way_in(request, room))
        member = moving.linked_member(room, member_id, key)
        moving.require_no_account(request)
    except Refusal as refusal:
        messages.error(request, str(refusal.message))
        return redirect(room)
    return render(request, "rooms/lobby/own_seat.html", door.outside(request, room) | {"member": member})


@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, code: str) -> HttpResponse:
    room = codes.find(request, code)
    if request.method == "POST":
        face = whole_number_in(request.GET.get("face", ""))
        claims.make(request=request, room=room, name=request.POST.get("name", ""), face=face)
        return redirect("room_claim", room.code)
    if asked := claims.own(request, room):
        return render(request, "rooms/lobby/claim.html", door.outside(request, room) | {"claim": asked})
    return redirect(room)


@require_POST
def await_answer(request: HttpRequest, code: str) -> HttpResponse:
    room = codes.find(request, code)
    asked = claims.own(request, room)
    if asked is None:
        if not any(each.user == request.user for each in room.everyone()):
            messages.error(request, _("That seat was not handed over. You can sit down under another name."))
        return HttpResponseClientRedirect(room.get_absolute_url())
    if not asked.granted:
        return HttpResponse(status=204)
    claims.take_up(request=request, granted=asked)
    return HttpResponseClientRedirect(way_in(request, room))


@require_POST
def withdraw_claim(request: HttpRequest, code: str) -> HttpResponse:
    room = codes.find(request, code)
    claims.withdraw(request=request, room=room)
    return redirect(room)
