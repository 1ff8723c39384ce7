import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import limits, signals
from accounts.entrance import guests, registration
from accounts.identity import avatars
from accounts.models import User
from bench.harness.people import client_of, guest
from bench.harness.visitor import PASSWORD
from core.refusals import Refusal
from tests.accounts.steps import log_in, logged_in, sign_up
from tests.races import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def registered(listen):
    users = []
    listen(signals.registered, lambda user, **_: users.append(user.username))
    return users


@pytest.mark.parametrize("name", ["mina", "민아", "王小明"])
def test_a_name_and_a_password_make_a_member_who_is_logged_in(client, registered, name):
    assert sign_up(client, name).url == "/"
    assert logged_in(client).is_member
    assert registered == [name]


@pytest.mark.parametrize("same", ["MINA", " mina ", "ｍｉｎａ", "\u3000Mina"])
def test_case_spaces_and_width_make_no_new_name(client, mina, same):
    assert "That name is taken" in sign_up(client, same).text
    log_in(client, same)
    assert logged_in(client) == mina


@pytest.mark.parametrize(
    "fields",
    [
        {"username": "a\0b"},
        {"username": "Bot_Pixel"},
        {"username": "\ufdfa" * 30},
        {"email": "nowhere"},
        {"email": "a" * 300 + "@example.com"},
        {"password2": "something-else"},
        {"password1": "password", "password2": "password"},
    ],
)
def test_a_bad_form_comes_back_with_its_error(client, settings, fields):
    settings.EMAIL_URL = "memorymail://"
    assert "errorlist" in sign_up(client, "mina", **fields).text
    assert not User.objects.exists()


def test_a_sign_up_whose_receiver_fails_leaves_no_account(client, listen):
    def refuse(**_):
        raise Refusal("no", "No.")

    listen(signals.registered, refuse)
    assert sign_up(client, "mina").status_code == 400
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_of_two_who_want_one_name_at_once_one_gets_it(registered):
    def register(name):
        return lambda: registration.register(username=name, password=PASSWORD, email="", guest=None)

    outcomes = race(register("Mina"), register("mINA"))
    assert [each.reason for each in outcomes if isinstance(each, Refusal)] == ["name_taken"]
    assert len(registered) == User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_guest_in_two_tabs_registers_once(registered):
    visitor = guest("Mina")

    def register(name):
        return lambda: registration.register(username=name, password=PASSWORD, email="", guest=visitor)

    race(register("mina"), register("jun"))
    assert registered == [User.objects.get().username]


def test_an_operator_is_a_member_under_the_same_rules(mina, registered):
    for name in ("ＭＩＮＡ", "Bot_Pixel"):
        with pytest.raises(CommandError):
            call_command("createsuperuser", username=name, email="", interactive=False)
    call_command("createsuperuser", username="root", email="", interactive=False, verbosity=0)
    assert registered == ["root"]


def test_a_guest_who_registers_keeps_their_row_and_returns_to_the_room(registered):
    visitor = guest("Lucky Fox")
    client = client_of(visitor)
    assert 'value="/rooms/ABC/"' in client.get("/accounts/signup/?next=/rooms/ABC/").text
    assert sign_up(client, "mina", next="/rooms/ABC/").url == "/rooms/ABC/"
    user = logged_in(client)
    assert (user.pk, user.name, user.is_member, user.avatar) == (visitor.pk, "mina", True, visitor.avatar)
    assert registered == ["mina"]


def test_a_guest_may_log_in_and_return_to_the_room(mina, published):
    visitor = guest("Lucky Fox")
    client = client_of(visitor)
    assert log_in(client, "mina", path="/accounts/login/?next=/rooms/ABC/").url == "/rooms/ABC/"
    assert logged_in(client) == mina
    assert (f"login.{visitor.pk}", {}) in published


def test_a_member_is_sent_on_from_the_sign_up_page_but_never_to_another_site(mina):
    assert sign_up(client_of(mina), "other", next="/rules/").url == "/rules/"
    assert client_of(mina).get("/accounts/login/?next=//elsewhere.example/").url == "/"
    assert User.objects.get().username == "mina"


def test_sign_ups_from_one_address_are_limited(client, clock):
    for _ in range(limits.SIGN_UPS.count):
        limits.SIGN_UPS.take("127.0.0.1")
    assert sign_up(client, "mina").status_code == 429
    assert sign_up(Client(REMOTE_ADDR="192.0.2.7"), "mina").status_code == 302


@pytest.fixture
def arrival(rf, client):
    def make():
        request = rf.post("/")
        request.session = Client().session
        return request

    return make


def test_a_guest_sits_down_with_a_name_and_is_logged_in(arrival):
    request = arrival()
    user = guests.sit_down(request=request, name=" 민아 ")
    assert (user.name, user.is_guest, user.has_usable_password()) == ("민아", True, False)
    assert request.session["_auth_user_id"] == str(user.pk)


def test_guests_without_a_name_get_varied_avatars_and_are_called_after_them(arrival):
    crowd = [guests.sit_down(request=arrival(), name=None) for _ in range(20)]
    assert len({each.avatar for each in crowd}) > 1
    assert all(str(avatars.FOR_PEOPLE[each.avatar]) in each.name for each in crowd)


def test_a_bad_name_or_too_many_guests_seats_nobody(arrival, clock):
    with pytest.raises(Refusal, match="bad_name"):
        guests.sit_down(request=arrival(), name="")
    for _ in range(limits.GUESTS.count):
        limits.GUESTS.take("127.0.0.1")
    with pytest.raises(Refusal, match="too_many"):
        guests.sit_down(request=arrival(), name="Mina")
    assert not User.objects.exists()
