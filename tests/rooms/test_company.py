"""Invitations and chat, and what blocking, suspending and deleting do to them."""

import json

import pytest

from accounts import personal_data
from accounts.moderation import suspension
from accounts.social import blocks
from bench.harness.people import client_of, exported, member
from rooms import limits
from rooms.chat import muting, talk
from rooms.models import Member
from rooms.models.chat import ChatMessage
from rooms.models.invitations import Invitation
from rooms.models.tickets import QueueTicket
from tests.rooms.scenes import befriend, membership_of, names_in, open_room, order, pass_time

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def pals():
    return befriend(member("mina"), member("jun"))


def is_invited(user):
    return "invites you to a room" in client_of(user).get("/rules/").text


def heard(user):
    member = membership_of(user)
    log = muting.ChatLog.of(member.room, [user.pk])
    return [line.text for line in log.said if line.author_id not in log.unheard_by(member)]


def test_an_invitation_waits_on_any_page_until_it_is_taken_up(pals):
    mina, jun = pals
    room = open_room(mina)
    assert [order(mina, room, "invite", friend=jun.pk) for _ in range(2)] == [None, None]
    assert is_invited(jun) and Invitation.objects.count() == 1
    assert "Invited" in client_of(mina).get(f"/rooms/{room.code}/friends/").text
    order(jun, room, "join")
    assert not is_invited(jun)
    assert order(mina, room, "invite", friend=jun.pk) == "already_here"


@pytest.mark.parametrize("end", ["declined", "expired", "blocks", "is_blocked", "suspended"])
def test_an_invitation_goes_when_it_can_no_longer_be_used(pals, clock, end):
    mina, jun = pals
    order(mina, open_room(mina), "invite", friend=jun.pk)
    {
        "declined": lambda: client_of(jun).post("/invitations/decline/", {"friend": mina.pk}),
        "expired": lambda: [pass_time(clock, seconds) for seconds in (300, 1800)],
        "blocks": lambda: blocks.block(user=jun, other=mina),
        "is_blocked": lambda: blocks.block(user=mina, other=jun),
        "suspended": lambda: suspension.suspend(user=mina),
    }[end]()
    assert not is_invited(jun)


def test_a_newer_invitation_from_the_same_friend_replaces_the_older(pals):
    mina, jun = pals
    for _ in range(2):
        room = open_room(mina)
        order(mina, room, "invite", friend=jun.pk)
    assert Invitation.objects.get().room == room


def test_a_full_room_invites_a_friend_only_if_they_could_watch(pals):
    mina, jun = pals
    room = open_room(mina, watching="")
    for _ in range(9):
        order(mina, room, "bots")
    assert order(mina, room, "invite", friend=jun.pk) == "room_full"
    order(mina, room, "settings", setting="watching", value="on")
    assert order(mina, room, "invite", friend=jun.pk) is None
    assert b"Wait in line for a seat" in client_of(jun).post(f"/rooms/{room.code}/join/").content


def test_only_friends_can_be_invited_and_a_blocked_person_is_none(pals):
    mina, jun = pals
    room = open_room(mina)
    blocks.block(user=jun, other=mina)
    assert order(mina, room, "invite", friend=jun.pk) == "not_a_friend"
    assert order(mina, room, "invite", friend="9" * 30) == "bad_input"


def test_only_the_hosts_invitation_undoes_a_removal(pals):
    mina, jun = pals
    ana, _ = befriend(member("ana"), jun)
    room = open_room(mina, jun, ana)
    order(mina, room, f"members/{membership_of(jun).pk}/remove")
    assert order(ana, room, "invite", friend=jun.pk) == "not_welcome"
    order(mina, room, "invite", friend=jun.pk)
    assert order(jun, room, "join") is None


def test_chat_stays_text(pals):
    mina, jun = pals
    room = open_room(mina, jun)
    order(mina, room, "say", text="<img src=x>\n {{ 7 }} 안녕 👨‍👩‍👧")
    assert "&lt;img src=x&gt; {{ 7 }} 안녕 👨‍👩‍👧" in client_of(jun).get(room.get_absolute_url()).text
    assert "안녕" not in client_of(member("ana")).get(room.get_absolute_url()).text


@pytest.mark.parametrize("text", ["", " \n ", "x" * 201, "a\0b", "\x1b[2J"])
def test_a_bad_message_is_refused(pals, text):
    assert order(pals[0], open_room(pals[0]), "say", text=text) == "bad_message"
    assert not ChatMessage.objects.exists()


def test_chat_is_rate_limited_and_only_for_those_in_the_room(pals):
    mina, jun = pals
    room = open_room(mina)
    assert order(jun, room, "say", text="hi") == "not_in_room"
    reasons = [order(mina, room, "say", text="hi") for _ in range(limits.CHAT.count + 1)]
    assert reasons == [None] * limits.CHAT.count + ["too_many"]


def test_only_the_latest_lines_are_kept(pals, monkeypatch):
    monkeypatch.setattr(talk, "MESSAGES_KEPT", 2)
    room = open_room(pals[0])
    for text in "abc":
        order(pals[0], room, "say", text=text)
    assert heard(pals[0]) == ["b", "c"]


def test_the_muted_and_the_blocked_are_not_heard_by_the_one_who_chose_so(pals):
    mina, jun = pals
    ana = member("ana")
    room = open_room(mina, jun, ana)
    for user in (mina, jun, ana):
        order(user, room, "say", text=user.name)
    order(mina, room, "mute", other=jun.pk, muted="on")
    order(jun, room, "mute", muted="on")
    blocks.block(user=ana, other=mina)
    assert [heard(user) for user in (mina, jun, ana)] == [["mina", "ana"], ["jun"], ["jun", "ana"]]
    order(mina, room, "mute", other=jun.pk)
    assert heard(mina) == ["mina", "jun", "ana"]


def test_a_host_who_blocks_someone_puts_them_out(pals):
    mina, jun = pals
    room = open_room(mina, jun)
    blocks.block(user=mina, other=jun)
    assert names_in(room) == ["mina"]


def test_a_suspension_frees_seat_role_and_place(pals):
    mina, jun = pals
    room = open_room(mina, jun)
    client_of(mina).post("/play/", {"mode": "duel"})
    suspension.suspend(user=mina)
    room.refresh_from_db()
    assert (room.host, names_in(room), QueueTicket.objects.count()) == (jun, ["jun"], 0)


def test_a_person_can_download_what_they_said_and_deleting_removes_it(pals):
    mina, jun = pals
    room = open_room(mina)
    order(mina, room, "say", text="my secret")
    order(mina, room, "invite", friend=jun.pk)
    download = json.dumps(exported(mina))
    assert "my secret" in download and room.code in download
    personal_data.delete_account(user=mina)
    assert [model.objects.count() for model in (ChatMessage, Member, Invitation)] == [0, 0, 0]
    assert order(jun, room, "join") is None and room.host == jun
