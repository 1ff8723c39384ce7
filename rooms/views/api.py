"""What programs ask over HTTP. docs/api.md describes it."""

from django.http import JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import UserRequest, api_login
from economy.ledger import books
from gameplay.matches import dealing
from rooms.lobby import attendance, changes, codes, joining, leaving, options
from rooms.models import Room
from rooms.queue import tickets
from rooms.series import scoreboard


@never_cache
@api_login
@require_safe
def me(request: UserRequest) -> JsonResponse:
    user = request.user
    if user.is_bot:
        attendance.report_bot(bot=user)
    else:
        tickets.keep(user=user)
    # The match is read before the gold, so that an answer with a match always shows its entry as paid.
    match_id = dealing.live_match_id(user)
    return JsonResponse({"username": user.username, "gold": books.balance(user), "match": match_id})


@never_cache
@api_login
@require_safe
def room(request: UserRequest, code: str) -> JsonResponse:
    found = codes.find(request, code)
    attendance.report_poll(member=changes.require_member(found, request.user))
    return _described(found)


@api_login
@require_POST
def join(request: UserRequest, code: str) -> JsonResponse:
    return _described(joining.join(room=codes.find(request, code), user=request.user))


@api_login
@require_POST
def leave(request: UserRequest, code: str) -> JsonResponse:
    changes.require_member(codes.find(request, code), request.user)
    leaving.leave(user=request.user)
    return JsonResponse({})


def _described(room: Room) -> JsonResponse:
    roster = room.roster()
    players = [
        {
            "name": each.name,
            "bot": each.is_bot,
            "ready": each.is_ready,
            "played": each.played,
            "wins": each.wins,
        }
        for each in roster
    ]
    return JsonResponse(
        {
            "code": room.code,
            "seats": room.capacity,
            "rules": room.rules.names,
            "clock_factor": room.clock_factor,
            "for_gold": room.for_gold,
            "terms": room.terms,
            "size": room.size,
            "preset": preset.name if (preset := options.preset_of(room)) else None,
            "turn_seconds": room.turn_seconds,
            "match_minutes": room.match_minutes,
            "target": room.target,
            **room.rules._asdict(),
            "series": scoreboard.as_json(room.series) if room.series else None,
            "players": players,
            "sitting_out": [each.name for each in roster if each.sits_out],
            "untimed": [each.name for each in roster if each.untimed],
            "match": room.match_id if room.playing else None,
        }
    )
