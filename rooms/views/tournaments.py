"""A tournament's own page and file, which outlast its room."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import UserRequest, user_required
from core import spreadsheets
from core.refusals import Refusal
from rooms.display import tournaments
from rooms.models.programmes import Tournament
from rooms.programmes.tournaments import access, exports
from rooms.programmes.tournaments.standings import Standings


@require_safe
@user_required
def page(request: UserRequest, tournament_id: int) -> HttpResponse:
    context = tournaments.page(_visible(request, tournament_id), request.user.pk)
    return render(request, "rooms/tournaments/page.html", context)


@require_safe
@user_required
def spreadsheet(request: UserRequest, tournament_id: int) -> HttpResponse:
    body = exports.as_csv(Standings(_visible(request, tournament_id)))
    return spreadsheets.response(body, name=f"tournament-{tournament_id}.csv")


def _visible(request: UserRequest, tournament_id: int) -> Tournament:
    if (tournament := Tournament.objects.filter(pk=tournament_id).select_related("room").first()) is None:
        raise Refusal("not_found", _("There is no such tournament."), status=404)
    if not access.may_see_standings(tournament, request.user):
        message = _("This tournament is only for the people who were part of it.")
        raise Refusal("not_in_room", message, status=403)
    return tournament
