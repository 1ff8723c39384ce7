"""Today's missions, and the achievements."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import UserRequest, api_login, member_required, user_required
from economy import fragments
from economy.rewards import tallies


@require_safe
@user_required
def page(request: UserRequest) -> HttpResponse:
    return render(request, "economy/rewards/missions.html", fragments.goals(request.user))


@require_safe
@user_required
def today(request: UserRequest) -> HttpResponse:
    return render(request, "economy/rewards/today_goals.html", fragments.goals(request.user))


@api_login
@require_safe
@member_required
def as_json(request: UserRequest) -> JsonResponse:
    # The transaction that completes a mission also pays it.
    listed = [
        {"id": each.goal.id, "goal": each.goal.target, "done": each.done, "paid": each.reached}
        for each in tallies.of_user(request.user).missions
    ]
    return JsonResponse({"missions": listed})
