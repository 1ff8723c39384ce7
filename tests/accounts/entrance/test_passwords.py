import threading
from functools import partial

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher, PBKDF2PasswordHasher, make_password
from django.db import connection
from django.http import HttpRequest
from django.test import Client

from accounts import limits, logins
from accounts.auth import credentials
from accounts.auth.hashers import Argon2InLine, PBKDF2InLine
from accounts.models import User
from bench.harness.people import client_of, guest
from bench.harness.visitor import PASSWORD
from config import settings as shipped
from tests.accounts.steps import log_in, logged_in, sign_up
from tests.races import race

pytestmark = pytest.mark.django_db

NEW = {"password1": "eight-skip-cards", "password2": "eight-skip-cards"}


def test_forty_pupils_behind_one_address_register_and_log_in_within_a_minute(clock):
    pupil = Client()
    for number in range(40):
        pupil.cookies.clear()
        sign_up(pupil, f"pupil{number}")
        pupil.post("/accounts/logout/")
        for typed in ("oops", "oops again", PASSWORD):
            log_in(pupil, f"pupil{number}", typed)
        assert logged_in(pupil).username == f"pupil{number}"


@pytest.mark.parametrize(("path", "field"), [("/accounts/login/", "login"), ("/admin/login/", "username")])
def test_guessing_locks_a_name_for_five_minutes_however_it_is_spelt(client, clock, path, field):
    User.objects.create_superuser("mina", password=PASSWORD)
    for number in range(limits.WRONG_PASSWORDS.count):
        guess = {field: ["MINA", "ｍina"][number % 2], "password": "guess"}
        assert client.post(path, guess, REMOTE_ADDR=f"192.0.2.{number}").status_code == 200
    assert client.post(path, {field: "mina", "password": PASSWORD}).status_code == 429
    clock.advance(300)
    assert client.post(path, {field: "mina", "password": PASSWORD}).status_code == 302


def test_a_right_guess_is_refused_if_wrong_ones_used_up_the_limit_while_it_waited(client, mina, clock):
    def after_the_others(user, password):
        monkeypatch.undo()
        for _ in range(limits.WRONG_PASSWORDS.count):
            log_in(Client(), "mina", "guess")
        return True

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(User, "check_password", after_the_others)
        assert log_in(client, "mina").status_code == 429


def lock(name):
    for _ in range(limits.WRONG_PASSWORDS.count):
        log_in(Client(), name, "guess")
    assert log_in(Client(), name).status_code == 429


def test_a_new_password_lifts_the_lock_whichever_process_sets_it(client, mina, clock):
    lock("mina")
    User.objects.filter(pk=mina.pk).update(password=make_password(NEW["password1"]))
    assert log_in(client, "mina", NEW["password1"]).status_code == 302


def test_a_strangers_guesses_keep_nobody_out_of_a_browser_that_they_have_used(client, mina, jun, clock):
    log_in(client, "mina")
    client.post("/accounts/logout/")
    lock("mina")
    lock("jun")
    assert log_in(client, "jun").status_code == 429
    assert log_in(client, "mina").status_code == 302
    assert client_of(mina).post("/settings/email/", {"password": PASSWORD}).status_code == 302

    client.post("/accounts/logout/")
    for _ in range(limits.WRONG_PASSWORDS.count):
        log_in(client, "mina", "guess")
    assert log_in(client, "mina").status_code == 429


def test_a_forwarded_header_does_not_change_the_address_that_is_limited(client, mina, clock):
    for _ in range(limits.LOGINS.count):
        limits.LOGINS.take("127.0.0.1")
    assert log_in(client, "mina", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 429
    assert log_in(client, "mina", REMOTE_ADDR="192.0.2.7").status_code == 302


def test_changing_the_password_needs_the_old_one_and_ends_the_other_log_ins(mina, published):
    here, there = client_of(mina), client_of(mina)
    assert "not your password" in here.post("/accounts/password/change/", NEW | {"oldpassword": "no"}).text
    assert here.post("/accounts/password/change/", NEW | {"oldpassword": PASSWORD}).url == "/settings/"
    assert (logged_in(here), logged_in(there)) == (mina, None)
    assert (f"login.{mina.pk}", {}) in published


def test_a_guest_cannot_give_itself_a_password():
    assert client_of(guest("Mina")).post("/accounts/password/change/", NEW).status_code == 403


@pytest.fixture
def old_hash(settings):
    """A member whose password the first release hashed, though with fewer rounds."""
    settings.PASSWORD_HASHERS = shipped.PASSWORD_HASHERS
    return User.objects.create(username="mina", password=PBKDF2PasswordHasher().encode(PASSWORD, "salt", 10))


def test_an_old_hash_becomes_argon2id_at_log_in_and_other_devices_stay_logged_in(client, old_hash):
    phone = client_of(old_hash)
    request = HttpRequest()
    request.COOKIES = {"sessionid": phone.session.session_key}
    request.META = {"HTTP_HOST": "testserver", "HTTP_ORIGIN": "http://testserver"}
    ((_user, socket),) = credentials.identify_all([request])
    log_in(client, "mina", "a wrong guess")
    assert User.objects.get().password == old_hash.password

    log_in(client, "mina", PASSWORD)

    assert User.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert (logged_in(client), logged_in(phone), credentials.lapsed([socket])) == (old_hash, old_hash, set())

    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert (credentials.lapsed([socket]), logged_in(phone)) == ({socket}, None)


def test_strengthening_a_hash_cannot_bring_back_a_password_that_was_changed_meanwhile(old_hash):
    logins.set_password(user=User.objects.get(), password=NEW["password1"])
    assert old_hash.check_password(PASSWORD)
    assert User.objects.get().check_password(NEW["password1"])
    assert old_hash.get_session_auth_hash() != User.objects.get().get_session_auth_hash()


@pytest.mark.django_db(transaction=True)
def test_a_crowd_hashes_on_one_thread_and_holds_no_connection_meanwhile(monkeypatch):
    for hasher, method in (
        (PBKDF2PasswordHasher, "encode"),
        (Argon2PasswordHasher, "encode"),
        (Argon2PasswordHasher, "verify"),
    ):
        monkeypatch.setattr(hasher, method, lambda *_: threading.get_ident())

    def after_a_query(work):
        User.objects.exists()
        return work("secret", "salt"), connection.connection

    works = [PBKDF2InLine().encode, Argon2InLine().encode, Argon2InLine().verify] * 2
    threads, connections = zip(*race(*(partial(after_a_query, work) for work in works)), strict=True)
    assert len(set(threads)) == 1
    assert set(connections) == {None}
