"""Invitations as their senders and their recipients see them."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import UserRequest, member_required
from accounts.social import friend_lists, friends
from rooms import forms
from rooms.inbox import received
from rooms.lobby import codes, invitations, require


@require_safe
@member_required
def listing(request: UserRequest) -> HttpResponse:
    template = "table_list.html" if "table" in request.GET else "list.html"
    return render(request, f"rooms/invitations/{template}", received(request.user))


@require_POST
@member_required
def decline(request: UserRequest) -> HttpResponse:
    invitations.decline(user=request.user, sender_id=forms.read(forms.FriendForm, request)["friend"].pk)
    return HttpResponse(status=204)


@require_safe
@member_required
def friends_to_invite(request: UserRequest, code: str) -> HttpResponse:
    room = codes.find(request, code)
    require.member(room, request.user)
    inside = {each.user_id for each in room.everyone()}
    context = {
        "room": room,
        "friends": friend_lists.with_status(
            friend_lists.here_first(request.user).exclude(pk__in=inside - {None})
        ),
        "invited_ids": set(room.invitations.values_list("recipient_id", flat=True)),
    }
    return render(request, "rooms/invitations/friends.html", context)


@require_safe
@member_required
def partner_choices(request: UserRequest) -> HttpResponse:
    return render(request, "rooms/menu/partner_choices.html", {"friends": friends.friends_of(request.user)})
