"""What programs ask over HTTP. docs/programs/api.md describes it."""

from django.forms import model_to_dict
from django.http import JsonResponse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import UserRequest, api_login
from accounts.models import User
from economy.ledger import books
from gameplay.engine import RULE_NAMES
from gameplay.matches import dealing
from rooms.display.overview import Overview
from rooms.lobby import attendance, codes, joining, leaving, options, require
from rooms.models import Room
from rooms.models.groups import Group
from rooms.queue import tickets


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


@api_login
@require_safe
def room(request: UserRequest, code: str) -> JsonResponse:
    found = codes.find(request, code)
    attendance.report_poll(member=require.member(found, request.user))
    return _described(found, request.user)


@api_login
@require_POST
def join(request: UserRequest, code: str) -> JsonResponse:
    return _described(joining.join(room=codes.find(request, code), user=request.user), request.user)


@api_login
@require_POST
def leave(request: UserRequest, code: str) -> JsonResponse:
    require.member(codes.find(request, code), request.user)
    leaving.leave(user=request.user)
    return JsonResponse({})


def _described(room: Room, user: User) -> JsonResponse:
    known = Overview(room)
    roster = known.roster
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
            **model_to_dict(room, ["code", "terms", "starts_at", "missed_start", "watching", "listed"]),
            **model_to_dict(room, options.STORED, exclude=["rule_names"]),
            "seats": room.capacity,
            "rules": room.rules.names,
            "clock_factor": options.shorthand_of(room, "clock_factor"),
            "preset": options.shorthand_of(room, "preset"),
            **{name: getattr(room.rules, name) for name in RULE_NAMES},
            "series": None,
            "tournament": None,
            **known.scoreboard.as_json(),
            "players": players,
            "watchers": [each.name for each in known.watchers],
            "line": [each.name for each in known.line],
            "member_ids": {each.name: each.pk for each in known.everyone},
            "sitting_out": [each.name for each in roster if each.sits_out],
            "untimed": [each.name for each in roster if each.untimed],
            "match": known.member(user).match_id,
            "group": room.group and _group(room.group),
            "call_link": room.call_link or None,
        }
    )


def _group(group: Group) -> dict[str, object]:
    return {"name": group.name, "owner": group.owner.name, "people": [each.name for each in group.people()]}
