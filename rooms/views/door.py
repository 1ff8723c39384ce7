"""The ways into a room. Chat apps fetch these pages for their previews, so no GET changes anything."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import UserRequest, user_required
from accounts.identity import names
from accounts.models import User
from core.refusals import Refusal
from rooms.lobby import codes, display, joining, links, moving
from rooms.models import Room


@require_POST
@user_required
def new(request: UserRequest) -> HttpResponse:
    return redirect(joining.open_room(host=request.user))


@require_safe
def by_code(request: HttpRequest) -> HttpResponse:
    if not (typed := request.GET.get("code", "")):
        return render(request, "rooms/lobby/find.html")
    try:
        return redirect(codes.find(request, typed))
    except Refusal as refusal:
        return _not_found(request, refusal)


@never_cache
@require_safe
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room = codes.find(request, code)
    except Refusal as refusal:
        return _not_found(request, refusal)
    if code != room.code:
        return redirect(room)
    if isinstance(request.user, User) and any(each.user == request.user for each in room.roster()):
        context = display.page(room, request.user) | links.sharing(request, room)
        context["private_link"] = moving.private_link(request, room, context["me"])
        return render(request, "rooms/lobby/room.html", context)
    return _door(request, room)


def join(request: HttpRequest, code: str) -> HttpResponse:
    room, name = codes.find(request, code), request.POST.get("name")
    # A refused name leaves the browser at this address, and the language switch comes back to it.
    if request.method != "POST":
        return redirect(room)
    try:
        if isinstance(request.user, User):
            room = joining.join(room=room, user=request.user, name=name)
        else:
            room = joining.join_as_guest(request=request, room=room, name=name or "")
    except Refusal as refusal:
        return _door(request, room, refusal)
    if not room.playing:
        return redirect(room)
    if room.members.filter(user=request.user.pk, seat=None).exists():
        messages.info(request, _("A match is under way. You can watch it, and you are in the next one."))
    return redirect("match", room.match_id)


@never_cache
@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    url = links.sharing(request, codes.find(request, code))["link"]
    return HttpResponse(links.qr_png(url), content_type="image/png")


def _door(request: HttpRequest, room: Room, refusal: Refusal | None = None) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    roster, barred = room.roster(), None
    try:
        joining.check_door(room, roster, user)
    except Refusal as reason:
        barred = reason
    guest_names = [names.fold(each.name) for each in roster if each.user and each.user.is_guest]
    context = {
        **display.terms(room, roster),
        **links.sharing(request, room),
        "roster": roster,
        "barred": barred,
        "has_guests": bool(guest_names),
        "is_a_guests_name": names.fold(request.POST.get("name", "")) in guest_names,
        "refusal": refusal,
        "name": request.POST.get("name", user.name if user else ""),
        "longest_name": names.MAX_LENGTH,
    }
    return render(request, "rooms/lobby/door.html", context, status=refusal.status if refusal else 200)


def _not_found(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"refusal": refusal, "typed": request.GET.get("code", "")}
    return render(request, "rooms/lobby/find.html", context, status=refusal.status)
