"""Invitations as their senders and their recipients see them."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import UserRequest, member_required
from accounts.social import friend_lists
from core.pages import page_of
from rooms import forms
from rooms.inbox import received
from rooms.lobby import codes, invitations, require
from rooms.models import Member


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
    inside = room.members.filter(state=Member.State.IN, user__isnull=False).values_list("user", flat=True)
    found, has_more = friend_lists.to_invite(request.user, request.GET.get("q", "").strip(), but=list(inside))
    context = {
        "room": room,
        "friends": found,
        "has_more": has_more,
        "query": request.GET.get("q"),
        "invited_ids": set(room.invitations.values_list("recipient_id", flat=True)),
    }
    return render(request, "rooms/invitations/friends.html", context)


@require_safe
@member_required
def partner_choices(request: UserRequest) -> HttpResponse:
    page = page_of(request, friend_lists.here_first(request.user))
    return render(request, "rooms/invitations/partners.html", {"page": page})
