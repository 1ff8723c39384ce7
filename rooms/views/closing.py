from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.access import UserRequest, moderator_required
from accounts.moderation.forms import ReasonForm
from rooms.lobby import closing, codes


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def close(request: UserRequest, code: str) -> HttpResponse:
    room = codes.find(request, code)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"room": room, "everyone": [each for each in room.everyone() if each.user], "form": form}
        return render(request, "rooms/lobby/closing.html", context)
    closing.close(room=room, by=request.user, reason=form.cleaned_data["reason"])
    messages.success(request, _("Done, and noted in the log."))
    return redirect("moderation_queue")
