"""A group's table: on its page, for a spreadsheet and for programs."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import UserRequest, api_login, user_required
from core import spreadsheets
from rooms import forms
from rooms.display import groups
from rooms.league.table import LeagueTable
from rooms.lobby import codes, require
from rooms.models.groups import Period


@require_safe
@user_required
def page(request: UserRequest, code: str) -> HttpResponse:
    room = codes.find(request, code)
    if not (room.group and room.group.has(request.user)):
        # Its door says how they stand.
        return HttpResponse(status=204) if request.htmx else redirect(room)
    context = groups.just_now(room, room.group, request.user)
    if request.htmx:
        return render(request, "rooms/groups/just_now.html", context)
    context |= groups.table(room.group, request.user, **forms.read(forms.TableForm, request))
    return render(request, "rooms/groups/page.html", context)


@require_safe
@user_required
def spreadsheet(request: UserRequest, code: str) -> HttpResponse:
    table = _asked_for(request, code)
    return spreadsheets.response(table.as_csv(), name=f"table-{table.period}.csv")


@api_login
@require_safe
def api(request: UserRequest, code: str) -> JsonResponse:
    return JsonResponse({"rows": _asked_for(request, code).as_json()})


def _asked_for(request: UserRequest, code: str) -> LeagueTable:
    group = require.belonger(codes.find(request, code), request.user)
    asked = forms.read(forms.TableForm, request)
    return LeagueTable(group, asked["period"] or Period.ALL, asked["day"])
