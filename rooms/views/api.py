"""What programs ask over HTTP. docs/api.md describes it."""

from django.http import JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import UserRequest, api_login
from economy import ledger
from gameplay.matches import dealing
from rooms.queue import places


@never_cache
@api_login
@require_safe
def me(request: UserRequest) -> JsonResponse:
    user = request.user
    places.keep(user=user)
    # The match is read before the gold, so that an answer with a match always shows its entry as paid.
    match_id = dealing.live_match_id(user)
    return JsonResponse({"username": user.username, "gold": ledger.balance(user), "match": match_id})
