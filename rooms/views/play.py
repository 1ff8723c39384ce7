"""POST /play/, and the page on which people wait for a public table."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.access import UserRequest, member_required
from accounts.identity import guests
from accounts.models import User
from core import clock
from economy import tariffs
from economy.settlement import entries
from gameplay.matches import dealing
from gameplay.modes import MODES, PRACTICE
from rooms import forms
from rooms.models import QueueTicket
from rooms.queue import practice, tables, tickets


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest) -> HttpResponseBase:
    if isinstance(request.user, User) and (match_id := dealing.live_match_id(request.user)):
        return redirect("match", match_id)
    if request.method != "POST":
        return _waiting_page(request)
    choice = forms.read(forms.PlayForm, request)
    try:
        return (
            _practise(request, choice["level"])
            if choice["mode"] == PRACTICE.name
            else _queue(request, choice)
        )
    except dealing.AlreadyPlaying:
        return redirect("play")


@require_POST
@member_required
def stay(request: UserRequest) -> HttpResponse:
    # The ticket is read first: a deal between the two reads then shows as a match, not as a lost ticket.
    ticket = tickets.keep(user=request.user)
    if match_id := dealing.live_match_id(request.user):
        return HttpResponseClientRedirect(reverse("match", args=[match_id]))
    if ticket is None or ticket.dropped:
        return HttpResponseClientRefresh()
    context = _gathering(ticket)
    if context["shown"] == request.POST.get("shown"):
        return HttpResponse(status=204)
    return render(request, "rooms/queue/gathering.html", context)


@require_POST
@member_required
def step_away(request: UserRequest) -> HttpResponse:
    tickets.step_away(user=request.user)
    return HttpResponse(status=204)


@require_POST
@member_required
def cancel(request: UserRequest) -> HttpResponse:
    tickets.give_up(user=request.user)
    match_id = dealing.live_match_id(request.user)
    return redirect("match", match_id) if match_id else redirect("home")


@require_POST
@member_required
def decline_partner(request: UserRequest) -> HttpResponse:
    tickets.part(user=request.user, other_id=forms.read(forms.FriendForm, request)["friend"].pk)
    return HttpResponse(status=204)


def _practise(request: HttpRequest, level: str) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else guests.sit_down(request=request, name=None)
    return redirect(practice.deal(user=user, level=level))


@member_required
def _queue(request: UserRequest, choice: dict[str, Any]) -> HttpResponse:
    try:
        tickets.take(user=request.user, mode=choice["mode"], boost=choice["boost"], partner=choice["partner"])
    except entries.NotEnoughGold:
        return _short_of_gold(request)
    tables.deal_due(mode=choice["mode"])
    return redirect("play")


@member_required
def _waiting_page(request: UserRequest) -> HttpResponse:
    ticket = tickets.keep(user=request.user)
    if match_id := dealing.live_match_id(request.user):
        return redirect("match", match_id)
    if ticket and ticket.dropped == QueueTicket.Dropped.NO_GOLD:
        return _short_of_gold(request)
    if ticket is None or ticket.dropped:
        return render(request, "rooms/queue/out.html", {"ticket": ticket})
    return render(request, "rooms/queue/waiting.html", _gathering(ticket))


def _short_of_gold(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/queue/short_of_gold.html", {"entry": tariffs.current().entry})


def _gathering(ticket: QueueTicket) -> dict[str, Any]:
    table = tables.gathering(ticket.mode)
    people: list[User | None] = [each.user for party in table for each in party]
    seconds = None
    if ticket.user in people:
        seconds = max(0.0, (tables.bots_come_at(table) - clock.now()).total_seconds())
    else:
        people = [ticket.user]
    return {
        "ticket": ticket,
        "entry": tariffs.current().entry,
        "seats": people + [None] * (MODES[ticket.mode].seats - len(people)),
        "count": len(people),
        "seconds": seconds,
        "shown": f"{ticket.mode} {seconds is None} {[each.pk for each in people if each]}",
    }
