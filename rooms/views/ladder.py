"""The ladder's one form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts import viewers
from gameplay.matches import dealing
from rooms import forms
from rooms.queue import ladder
from rooms.views.solo import back_to_their_match, player_of


@require_POST
def climb(request: HttpRequest) -> HttpResponse:
    choice = forms.read(forms.RungForm, request)
    if held := back_to_their_match(request):
        return held
    # Before a visitor is made a guest.
    rung = ladder.open_rung(viewers.of_request(request), choice["rung"])
    dealing.require_no_maintenance()
    try:
        return redirect(ladder.deal(user=player_of(request), rung=rung, is_timed=choice["clock"] != "off"))
    except dealing.AlreadyPlaying:
        return redirect("play")
