"""Who may sign up, and who may come as a guest."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import personal_data
from accounts.club import admission
from accounts.club.models import SignupLink
from accounts.entrance import registration
from accounts.models import User
from bench.harness.people import client_of, guest
from core.refusals import Refusal
from tests.accounts.steps import logged_in, sign_up
from tests.rooms.scenes import open_room, order

pytestmark = pytest.mark.django_db

DAY = 24 * 3600


@pytest.fixture
def by_invitation(settings, clock):
    settings.UNO_SIGNUP = "invite"


def printed_link(*options):
    call_command("invite", *options, stdout=(out := StringIO()))
    return out.getvalue().strip()


def reason(response):
    return response.context["refusal"].reason if response.status_code == 403 else None


@pytest.mark.parametrize(("mode", "why"), [("invite", "invitation_needed"), ("closed", "signup_closed")])
def test_a_site_that_is_not_open_neither_offers_nor_takes_a_sign_up(client, settings, mode, why):
    settings.UNO_SIGNUP = mode
    assert reason(client.get("/accounts/signup/")) == reason(sign_up(client, "mina")) == why
    assert not User.objects.exists()
    visiting = client_of(guest("Sora"))
    assert reason(sign_up(visiting, "sora")) == why
    for page in ("/", "/accounts/login/", "/rankings/", "/rules/", "/settings/", "/friends/", "/missions/"):
        for each in (client, visiting):
            assert "/accounts/signup/" not in each.get(page).text, page


@pytest.mark.parametrize("mode", ["open", "invite", "closed"])
def test_the_log_in_page_tells_a_newcomer_when_an_invitation_is_the_way_in(client, settings, mode):
    settings.UNO_SIGNUP = mode
    assert ("you need an invitation link" in client.get("/accounts/login/").text) == (mode == "invite")


def test_the_commands_link_works_once(by_invitation, settings):
    settings.UNO_PUBLIC_URL = "http://testserver"
    link = printed_link()
    assert link.startswith("http://testserver/accounts/signup/?invite=")
    assert Client().get(link).status_code == 200
    assert sign_up(client := Client(), "mina", link, password2="another").status_code == 200
    assert sign_up(client, "mina", link).status_code == 302
    assert reason(sign_up(Client(), "jun", link)) == "bad_invitation"
    assert [user.name for user in User.objects.all()] == ["mina"]


def test_a_link_ends_with_its_uses_or_its_days(by_invitation, clock):
    for_two, for_a_day = printed_link("--uses=2"), printed_link("--uses=9", "--days=1")
    assert [reason(sign_up(Client(), name, for_two)) for name in ("a1", "a2", "a3")] == [
        None,
        None,
        "bad_invitation",
    ]
    clock.advance(DAY - 1)
    assert reason(sign_up(Client(), "b1", for_a_day)) is None
    clock.advance(1)
    assert reason(sign_up(Client(), "b2", for_a_day)) == "bad_invitation"


def test_whoever_loses_the_race_for_a_links_last_use_gets_no_account(by_invitation):
    token = admission.invite().token
    registration.register(username="mina", password=None, email="", guest=None, token=token)
    with pytest.raises(Refusal, match="bad_invitation"):
        registration.register(username="jun", password=None, email="", guest=None, token=token)
    assert not User.objects.named("jun").exists()


def test_a_link_outlasts_a_look_at_the_log_in_page(by_invitation, client):
    client.get(admission.invite().path)
    assert "/accounts/signup/" in client.get("/accounts/login/").text
    assert sign_up(client, "mina").status_code == 302


def test_a_closed_site_takes_no_link_and_makes_none(settings, client):
    link, settings.UNO_SIGNUP = admission.invite(), "closed"
    assert reason(sign_up(client, "mina", link.path)) == "signup_closed"
    with pytest.raises(CommandError, match="UNO_SIGNUP"):
        printed_link()


def test_staff_make_a_link_see_who_came_by_it_and_revoke_it(by_invitation, operator):
    links = "/admin/accounts/signuplink/"
    typed = {"note": "<b>Class 3", "uses": 2, "expires_at_0": "2020-01-01", "expires_at_1": "12:00"}
    refused = operator.post(f"{links}add/", typed).text
    assert "Choose a time" in refused
    assert "&lt;b&gt;Class 3" in refused
    page = operator.post(f"{links}add/", typed | {"expires_at_0": "2027-02-01"}).url
    link = SignupLink.objects.get()
    sign_up(Client(), "mina", link.path)
    assert f"http://testserver{link.path}" in operator.get(page).text
    assert "mina" in operator.get(page).text
    assert operator.post(f"{links}{link.pk}/delete/", {"post": "yes"}).status_code == 403
    operator.post(links, {"action": "revoke", "_selected_action": [link.pk]})
    assert reason(sign_up(Client(), "jun", link.path)) == "bad_invitation"
    assert "mina" in operator.get(page).text


def test_a_links_page_names_a_few_of_a_crowd_and_leads_to_the_rest(operator):
    link = admission.invite(uses=100)
    link.joined.set(User.objects.bulk_create(User(username=f"pupil{number}") for number in range(60)))
    page, everyone = operator.get(f"/admin/accounts/signuplink/{link.pk}/change/").text, f"?came_by={link.pk}"
    assert (page.count("pupil"), everyone in page) == (50, True)
    assert operator.get(f"/admin/accounts/user/{everyone}").context["cl"].result_count == 60


def test_the_link_that_someone_came_by_is_in_their_data_and_forgets_them(by_invitation, client):
    link = admission.invite(note="Mina Kim")
    sign_up(client, "mina", link.path)
    assert json.loads(client.get("/settings/download/").getvalue())["joined_by_link"] == link.pk
    personal_data.delete_account(user=logged_in(client))
    link.refresh_from_db()
    assert (link.note, link.used, link.joined.count()) == ("", 1, 0)


def test_with_guests_off_no_way_in_makes_or_seats_one(settings, client, mina, jun):
    room, earlier = open_room(mina), guest("Sora")
    settings.UNO_GUESTS = False
    for page in ("/", room.get_absolute_url()):
        assert "Log in to play" in client.get(page).text
        assert 'name="name"' not in client.get(page).text
    for each in (client, client_of(earlier)):
        for path in ("/rooms/new/", f"/rooms/{room.code}/join/", f"/rooms/{room.code}/watch/", "/play/"):
            assert each.post(path, {"name": "Ren", "mode": "practice"}).status_code == 403, path
    assert User.objects.count() == 3
    assert order(jun, room, "join") is None
