"""Calling people who are not there."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from accounts.access import UserRequest, user_required
from gameplay.models import Match
from rooms.notifications import tables


@require_POST
@user_required
def nudge(request: UserRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    return _telling(request, tables.nudge(match=match, sender=request.user))


def _telling(request: UserRequest, words: str) -> HttpResponse:
    return render(request, "parts/toast.html", {"words": words}) if request.htmx else HttpResponse(status=204)
