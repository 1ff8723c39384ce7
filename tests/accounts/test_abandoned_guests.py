from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import abandoned_guests, personal_data, signals, tasks
from accounts.models import GuestLogin, Relationship, User
from accounts.social import blocks
from bench.harness import tables
from bench.harness.people import client_of
from bench.harness.visitor import PASSWORD
from gameplay.matches import ending
from rooms.lobby import leaving
from rooms.models.chat import ChatMessage
from tests.rooms.scenes import names_in, open_room

pytestmark = pytest.mark.usefixtures("db", "clock")

DAY = 24 * 60 * 60


@pytest.fixture
def room(mina):
    return open_room(mina)


def sit_down(room, name="Bo", client=None):
    client = client or Client()
    client.post(f"/rooms/{room.code}/join/", {"name": name})
    return client, User.objects.get(display_name=name)


def visit(room, name="Bo", client=None):
    client, guest = sit_down(room, name, client)
    leaving.leave(user=guest)
    return client, guest


def expire_session(client):
    Session.objects.filter(pk=client.session.session_key).update(expire_date=timezone.now() - timedelta(1))


def sweep_for(clock, seconds):
    tasks.sweep()
    clock.advance(seconds)
    tasks.sweep()


def kind_of(user):
    return User.objects.filter(pk=user.pk).values_list("kind", flat=True).first()


@pytest.mark.parametrize(
    "lose_the_way_back",
    [
        expire_session,
        lambda client: client.post("/accounts/logout/"),
        lambda client: client.post("/accounts/login/", {"login": "mina", "password": PASSWORD}),
    ],
    ids=["expiry", "log-out", "log-in as a member"],
)
def test_a_guest_with_no_matches_goes_altogether_a_day_after_the_session(room, clock, lose_the_way_back):
    client, bo = visit(room)
    lose_the_way_back(client)
    sweep_for(clock, DAY - 1)
    assert kind_of(bo) == "guest"
    sweep_for(clock, 1)
    assert (kind_of(bo), GuestLogin.objects.count()) == (None, 0)


def test_what_a_pruned_guest_left_behind_goes_too(room, mina, clock):
    client, bo = sit_down(room)
    client.post(f"/rooms/{room.code}/say/", {"text": "hello"})
    assert ChatMessage.objects.count() == 1
    client.post("/accounts/logout/")
    blocks.block(user=mina, other=bo)
    sweep_for(clock, DAY)
    assert (ChatMessage.objects.count(), Relationship.objects.count(), room.members.count()) == (0, 0, 1)


def test_a_guest_whose_session_lasts_is_kept_however_old(room, clock):
    client, bo = visit(room)
    sweep_for(clock, 1000 * DAY)
    assert client.get("/api/me/").json()["username"] == bo.username


def test_a_guest_who_sits_down_over_a_dead_log_in_can_come_back(room, jun, clock):
    client = client_of(jun)
    personal_data.delete_account(user=jun)
    _, bo = visit(room, client=client)
    sweep_for(clock, DAY)
    assert client.get("/api/me/").json()["username"] == bo.username


def test_a_guest_who_has_signed_up_is_never_pruned(room, clock):
    client, bo = visit(room)
    client.post("/accounts/signup/", {"username": "bobo", "password1": PASSWORD, "password2": PASSWORD})
    client.post("/accounts/logout/")
    sweep_for(clock, DAY)
    assert (kind_of(bo), GuestLogin.objects.count()) == ("member", 0)


def test_a_guest_is_kept_while_in_a_room(room, clock):
    client, bo = sit_down(room)
    expire_session(client)
    sweep_for(clock, DAY)
    assert names_in(room) == ["mina", "Bo"]
    leaving.leave(user=bo)
    sweep_for(clock, DAY)
    assert kind_of(bo) is None


def test_a_guest_is_kept_while_in_a_live_match(clock):
    (client := Client()).post("/play/", {"mode": "practice", "level": "easy"})
    seat = User.objects.get().seats.get()
    expire_session(client)
    sweep_for(clock, DAY)
    assert kind_of(seat.user) == "guest"
    ending.void(match_id=seat.match_id, reason="test")
    sweep_for(clock, DAY)
    assert kind_of(seat.user) == "deleted"


def test_other_peoples_matches_stay_whole_and_show_a_deleted_player(room, mina, clock, tmp_path):
    client, bo = visit(room, "Bodhi")
    match = tables.play_to_the_end(tables.deal(mina, bo))
    client.post("/accounts/logout/")
    sweep_for(clock, DAY)
    address = match.get_absolute_url()
    for page in ("/matches/recent/", address, f"{address}replay/", f"{address}record.json"):
        text = client_of(mina).get(page).text
        assert "Deleted player" in text and "Bodhi" not in text
    (file := tmp_path / "record.json").write_text(text)
    call_command("verify", file, stdout=(said := StringIO()))
    assert "is verified" in said.getvalue()


def test_a_sweep_prunes_a_few_and_one_that_fails_holds_up_nobody(room, clock, listen, monkeypatch, caplog):
    monkeypatch.setattr(abandoned_guests, "PRUNED_PER_SWEEP", 2)
    for name in ("Al", "Bo", "Cy", "Di"):
        visit(room, name)[0].post("/accounts/logout/")
    tried = []

    def fail_the_first(user, **_):
        tried.append(user)
        if len(tried) == 1:
            tables.fail()

    listen(signals.deleting, fail_the_first)
    sweep_for(clock, DAY)
    assert len(tried) == 2 and "could not be pruned" in caplog.text
    tasks.sweep()
    assert list(User.objects.filter(kind="guest")) == tried[:1]


def test_a_sweep_with_nobody_to_prune_is_two_reads_and_none_of_sessions(room, django_assert_num_queries):
    visit(room)
    with django_assert_num_queries(2) as run:
        abandoned_guests.sweep()
    for query in run.captured_queries:
        assert query["sql"].startswith("SELECT") and "django_session" not in query["sql"]
