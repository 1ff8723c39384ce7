import pytest
from django.test import Client

from accounts.models import Activity, User
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from gameplay.matches import ending
from rooms import tasks
from rooms.lobby import attendance, invitations, joining
from rooms.models import Member
from rooms.models.chat import ChatMessage
from rooms.models.invitations import Invitation
from tests.rooms.scenes import befriend, membership_of, names_in, open_room, order, pass_time, pulse, start

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def people():
    pulse()
    return member("mina"), member("jun"), member("ana")


def close_page(user):
    attendance.depart(room_id=membership_of(user).room_id, page=membership_of(user).page)


def stay(clock, seconds, *users):
    for _ in range(seconds // 20):
        pass_time(clock, 20)
        for user in users:
            attendance.report(member=membership_of(user), page=membership_of(user).page)


def test_when_the_host_leaves_the_longest_present_person_takes_over(people, clock):
    mina, jun, ana = people
    room = open_room(mina)
    order(mina, room, "bots")
    for user, what in ((ana, "join"), (jun, "join"), (ana, "leave"), (ana, "join"), (mina, "leave")):
        clock.advance(1)
        order(user, room, what)
    assert room.host == jun


def test_a_closed_page_clears_ready_and_costs_neither_seat_nor_role_for_five_minutes(people, clock):
    mina, jun, _ = people
    room = open_room(mina, jun)
    order(mina, room, "ready")
    close_page(mina)
    assert not membership_of(mina).ready
    stay(clock, 280, jun)
    pass_time(clock, 19)
    room.refresh_from_db()
    assert (room.host, names_in(room)) == (mina, ["mina", "jun"])
    pass_time(clock, 1)
    room.refresh_from_db()
    assert (room.host, names_in(room)) == (jun, ["jun"])


def test_a_page_that_vanishes_without_a_word_is_not_ready_even_before_the_sweep(people, clock):
    mina, jun, _ = people
    room = open_room(mina, jun, for_gold="on")
    order(jun, room, "ready")
    clock.advance(30)
    assert order(mina, room, "start") == "not_ready"


def test_the_closing_of_the_result_page_does_not_take_back_a_rematch(people):
    mina, jun, _ = people
    room = open_room(mina, jun)
    result_page = membership_of(jun).page
    order(jun, room, "rematch")
    attendance.depart(room_id=room.pk, page=result_page)
    assert membership_of(jun).is_ready


def test_being_at_the_table_counts_as_being_present(people, clock):
    mina, jun, _ = people
    room = open_room(mina, jun, clock_factor=3)
    match = start(room)
    close_page(mina)
    pass_time(clock, 400)
    ending.void(match_id=match.pk, reason="test")
    pass_time(clock, 299)
    assert names_in(room) == ["mina", "jun"]
    pass_time(clock, 1)
    assert names_in(room) == []


def test_an_outage_costs_nobody_a_seat(people, clock):
    mina, jun, _ = people
    room = open_room(mina, jun)
    close_page(jun)
    clock.advance(3600)
    tasks.sweep()
    pass_time(clock, 299)
    assert names_in(room) == ["mina", "jun"]
    pass_time(clock, 1)
    assert names_in(room) == []


def test_the_first_to_come_into_an_empty_room_is_its_host(people, clock):
    mina, jun, _ = people
    room = open_room(mina)
    order(mina, room, "leave")
    pass_time(clock, 1799)
    order(jun, room, "join")
    pass_time(clock, 10)
    room.refresh_from_db()
    assert (room.host, room.expired) == (jun, False)


def test_an_abandoned_room_expires_and_its_link_says_so(people, clock):
    mina, jun, _ = people
    room = open_room(mina)
    order(mina, room, "bots")
    order(mina, room, "say", text="anyone?")
    pass_time(clock, 300)
    pass_time(clock, 1800)
    page = Client().get(room.get_absolute_url())
    assert page.status_code == 410 and "This room has expired" in page.text
    assert order(jun, room, "join") == "room_expired"
    assert (room.due_at, Member.objects.count(), ChatMessage.objects.count()) == (None, 0, 0)


def test_an_expired_room_holds_nothing_and_its_match_stays_open_to_those_who_saw_it(
    people, clock, django_capture_on_commit_callbacks
):
    mina, jun, ana = people
    room = open_room(mina, jun, stacking="on")
    match = start(room)
    order(ana, room, "join")
    membership_of(mina).muted.add(jun)
    invitations.invite(room=room, sender=mina, recipient=befriend(mina, member("kim"))[1])
    tables.play_to_the_end(match)
    with django_capture_on_commit_callbacks(execute=True):
        pass_time(clock, 300)
        pass_time(clock, 1800)
    room.refresh_from_db()
    assert (room.expired, room.host, room.match, room.rule_names) == (True, None, None, [])
    for model in (Member, Member.muted.through, Invitation):
        assert not model.objects.exists()
    assert not Activity.objects.filter(in_room=True).exists()
    assert "This room has expired" in client_of(mina).get(room.get_absolute_url()).text
    assert client_of(ana).get(match.get_absolute_url()).status_code == 200


def test_a_room_that_everyone_left_during_a_match_expires_and_the_end_leaves_it_so(people, clock):
    mina, jun, _ = people
    room = open_room(mina, jun)
    match = start(room)
    for user in (mina, jun):
        order(user, room, "leave")
    pass_time(clock, 1800)
    ending.void(match_id=match.pk, reason="test")
    pass_time(clock, 1)
    room.refresh_from_db()
    assert (room.expired, room.match, room.playing, room.due_at) == (True, None, False, None)


def test_a_program_that_keeps_asking_does_not_keep_a_room_open(people, clock):
    mina = people[0]
    program = User.objects.create_user("mina_bot", kind=User.Kind.BOT, owner=mina)
    room = open_room(mina)
    joining.join(room=room, user=program)
    order(mina, room, "leave")
    for _ in range(9):
        attendance.report_bot(bot=program)
        pass_time(clock, 200)
    assert Client().get(room.get_absolute_url()).status_code == 410
    assert not Member.objects.exists()


def test_someone_removed_while_away_cannot_come_back_either(people):
    mina, jun, _ = people
    room = open_room(mina, jun)
    close_page(jun)
    order(mina, room, f"members/{membership_of(jun).pk}/remove")
    assert names_in(room) == ["mina"]
    assert order(jun, room, "join") == "removed"


def test_a_guest_who_logs_out_frees_the_seat(people):
    bo = guest("Bo")
    room = open_room(people[0], bo)
    client_of(bo).post("/accounts/logout/")
    assert names_in(room) == ["mina"]


def test_friends_see_who_is_in_a_room_and_other_pages_lead_back(people, django_capture_on_commit_callbacks):
    mina = people[0]
    with django_capture_on_commit_callbacks(execute=True):
        room = open_room(mina)
    assert Activity.objects.get(user=mina).in_room
    assert room.get_absolute_url() in client_of(mina).get("/rules/").text
    with django_capture_on_commit_callbacks(execute=True):
        order(mina, room, "leave")
    assert not Activity.objects.get(user=mina).in_room
    assert room.get_absolute_url() not in client_of(mina).get("/rules/").text


def test_a_sweep_with_nothing_due_is_two_reads(people, clock, django_assert_num_queries):
    open_room(*people)
    clock.advance(29)
    with django_assert_num_queries(2) as run:
        tasks.sweep()
    assert all(query["sql"].startswith("SELECT") for query in run.captured_queries)
