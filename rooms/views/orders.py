"""What people in a room ask for. The answer has no body: the room's socket shows the change."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.access import UserRequest, ViewFunction, user_required
from core import zones
from rooms import forms
from rooms.chat import muting, talk
from rooms.lobby import (
    breaks,
    codes,
    hosting,
    invitations,
    leaving,
    moving,
    require,
    setup,
    starting,
    watching,
)
from rooms.models import Room
from rooms.views.door import way_in


def order(act: Callable[..., HttpResponse | None]) -> ViewFunction:
    @require_POST
    @user_required
    @wraps(act)
    def view(request: UserRequest, code: str, **ids: Any) -> HttpResponse:
        return act(request, codes.find(request, code), **ids) or HttpResponse(status=204)

    return view


@order
def leave(request: UserRequest, room: Room) -> HttpResponse:
    require.member(room, request.user)
    leaving.leave(user=request.user)
    return redirect("home")


@order
def ready(request: UserRequest, room: Room) -> None:
    starting.get_ready(room=room, user=request.user, **forms.read(forms.TermsForm, request))


@order
def rematch(request: UserRequest, room: Room) -> HttpResponse:
    room = starting.get_ready(
        room=room, user=request.user, on_the_way=True, **forms.read(forms.TermsForm, request)
    )
    return redirect(way_in(request, room))


@order
def not_ready(request: UserRequest, room: Room) -> None:
    starting.stand_down(room=room, user=request.user)


@order
def start(request: UserRequest, room: Room) -> None:
    starting.start(room=room, host=request.user, **forms.read(forms.StartForm, request))


@order
def sit_out(request: UserRequest, room: Room) -> None:
    starting.sit_out(room=room, user=request.user, **forms.read(forms.SitOutForm, request))


@order
def set_paused(request: UserRequest, room: Room, paused: bool) -> None:
    breaks.set_paused(room=room, user=request.user, paused=paused)


@order
def end_series(request: UserRequest, room: Room) -> None:
    breaks.end_series(room=room, host=request.user)


@order
def schedule(request: UserRequest, room: Room) -> None:
    at = forms.read(forms.ScheduleForm, request)["at"]
    zones.require_understood(request, at)
    hosting.schedule(room=room, host=request.user, at=at)


@order
def end_tournament(request: UserRequest, room: Room) -> None:
    hosting.end_early(room=room, host=request.user)


@order
def call_time(request: UserRequest, room: Room, match_id: int) -> None:
    hosting.call_time(room=room, host=request.user, match_id=match_id)


@order
def drop(request: UserRequest, room: Room, entrant_id: int) -> None:
    hosting.drop(room=room, host=request.user, entrant_id=entrant_id)


@order
def give_seat(request: UserRequest, room: Room, member_id: int) -> None:
    watching.give_seat(room=room, host=request.user, member_id=member_id)


@order
def hand_to_autopilot(request: UserRequest, room: Room, member_id: int) -> None:
    breaks.hand_to_autopilot(room=room, host=request.user, member_id=member_id)


@order
def set_untimed(request: UserRequest, room: Room, member_id: int) -> None:
    setup.set_untimed(
        room=room, host=request.user, member_id=member_id, **forms.read(forms.UntimedForm, request)
    )


@order
def take_offer(request: UserRequest, room: Room) -> HttpResponse:
    return _telling(setup.take_offer(room=room, host=request.user, make_way=bool(request.htmx)))


@order
def change_setting(request: UserRequest, room: Room) -> HttpResponse:
    fields = forms.read(forms.SettingForm, request)
    return _telling(setup.change(room=room, host=request.user, make_way=bool(request.htmx), **fields))


def _telling(words: str) -> HttpResponse:
    done = HttpResponse(status=204)
    # To the body, since the socket may have replaced the form by then.
    return trigger_client_event(done, "uno:told", {"words": words, "target": "body"}) if words else done


@order
def choose_side(request: UserRequest, room: Room) -> None:
    setup.choose_side(room=room, user=request.user, **forms.read(forms.SideForm, request))


@order
def add_bot(request: UserRequest, room: Room) -> None:
    setup.add_bot(room=room, host=request.user, **forms.read(forms.BotForm, request))


@order
def set_bot_level(request: UserRequest, room: Room, member_id: int) -> None:
    setup.set_bot_level(
        room=room, host=request.user, member_id=member_id, **forms.read(forms.LevelForm, request)
    )


@order
def remove(request: UserRequest, room: Room, member_id: int) -> None:
    leaving.remove(room=room, host=request.user, member_id=member_id)


@order
def let_back(request: UserRequest, room: Room, member_id: int) -> None:
    leaving.let_back(room=room, host=request.user, member_id=member_id)


@order
def answer_claim(request: UserRequest, room: Room) -> None:
    moving.answer(room=room, user=request.user, **forms.read(forms.ClaimAnswerForm, request))


@order
def invite(request: UserRequest, room: Room) -> None:
    invitations.invite(
        room=room, sender=request.user, recipient=forms.read(forms.FriendForm, request)["friend"]
    )


@order
def say(request: UserRequest, room: Room) -> None:
    talk.say(room=room, user=request.user, text=request.POST.get("text", ""))


@order
def mute(request: UserRequest, room: Room) -> None:
    muting.mute(room=room, user=request.user, **forms.read(forms.MuteForm, request))
