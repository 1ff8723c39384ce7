"""Which subscriptions are taken, and how long they last."""

import json
from datetime import timedelta

import pytest
from channels.db import database_sync_to_async
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from django.utils.translation import get_language

from accounts import limits, personal_data
from accounts.moderation import suspension
from accounts.notification_models import Device, Notification
from accounts.notifications import subscriptions
from accounts.social import presence
from bench.harness.people import client_of, exported, member
from bench.harness.push_service import Phone
from bench.harness.visitor import PASSWORD
from config import environment
from rooms.lobby import moving
from tests.rooms.notifications.steps import invite, said
from tests.rooms.scenes import membership_of
from tests.sockets import socket_to

GOOD = json.loads(Phone("https://push.test/1", "").subscription)


# Only the list is asked. Nothing is stored, and so nothing could be sent.
@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com:443/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bb", True),
        ("https://push.test:8443/a", True),
        ("https://eu.push.test/a", True),
        ("https://one-port.test:8443/a", True),
        ("https://one-port.test/a", False),
        ("https://one-port.test:18443/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("http://push.test/a", False),
        ("https://notpush.test/a", False),
        ("https://push.test.other.test/a", False),
        ("https://push.test@other.test/a", False),
        ("https://other.test\\@push.test/a", False),
        ("https://other.test#.push.test/a", False),
        ("https://other.test/.push.test/a", False),
        ("https://.push.test/a", False),
        ("https://push.test/a\n", False),
        ("https://push.test/a b", False),
        ("https://127.0.0.1/a", False),
        ("", False),
    ],
)
def test_an_address_is_https_and_its_host_is_matched_whole_or_at_a_dot(settings, endpoint, is_allowed):
    settings.UNO_PUSH_HOSTS = environment.hosts("Push.test, one-port.test:8443")
    assert subscriptions.is_allowed(endpoint) is is_allowed


@pytest.mark.parametrize("value", ["https://push.test", "*.push.test", ".test", "push.test/a"])
def test_the_setting_takes_only_hosts(value):
    with pytest.raises(ValueError):
        environment.hosts(value)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"endpoint": "https://other.test/1"}, "unknown_push_service"),
        ({"endpoint": "https://push.test/" + "a" * 2000}, "malformed"),
        ({"endpoint": 1}, "malformed"),
        ({"keys": None}, "malformed"),
        ({"keys": GOOD["keys"] | {"auth": "short"}}, "malformed"),
        ({"keys": GOOD["keys"] | {"p256dh": "B" + "A" * 86}}, "malformed"),
        ({"keys": GOOD["keys"] | {"p256dh": ""}}, "malformed"),
    ],
)
def test_a_bad_subscription_is_refused(db, change, reason):
    response = client_of(member("jun")).post(
        "/notifications/subscribe/", {"subscription": json.dumps(GOOD | change)}
    )
    assert (response.status_code, response.context["refusal"].reason) == (400, reason)
    assert not Device.objects.exists()


def log_out(phone, user):
    phone.client.post("/accounts/logout/")


def expire(phone, user):
    Session.objects.filter(pk=phone.client.session.session_key).update(
        expire_date=timezone.now() - timedelta(1)
    )


def change_password(phone, user, client=None):
    fields = {"oldpassword": PASSWORD, "password1": "another secret 9", "password2": "another secret 9"}
    assert (client or client_of(user)).post("/accounts/password/change/", fields).status_code == 302


def suspend(phone, user):
    suspension.suspend(user=user)
    suspension.reinstate(user=user)


def delete(phone, user):
    personal_data.delete_account(user=user)


def turn_off(phone, user):
    phone.client.post("/notifications/unsubscribe/")


def log_in_as_another(phone, user):
    member("other")
    phone.client.post("/accounts/logout/")
    phone.client.post("/accounts/login/", {"login": "other", "password": PASSWORD})


@pytest.mark.parametrize(
    "end", [log_out, expire, change_password, suspend, delete, turn_off, log_in_as_another]
)
def test_it_ends_with_its_log_in_and_so_does_what_was_on_its_way(phone_of, mina, jun, room, end):
    phone = phone_of(jun)
    invite(mina, room, jun)
    end(phone, jun)
    assert said(phone) == []
    assert not (Device.objects.exists() or Notification.objects.exists())


def test_it_outlasts_a_change_of_password_on_the_device_itself(phone_of, mina, jun, room):
    phone = phone_of(jun)
    change_password(phone, jun, phone.client)
    invite(mina, room, jun)
    assert len(said(phone)) == 1


@pytest.fixture
def guests_phone(phone_of, room):
    client = Client()
    client.post(f"/rooms/{room.code}/join/", {"name": "Sora"})
    return phone_of(None, client=client)


def test_a_guest_who_signs_up_keeps_it(guests_phone):
    client, before = guests_phone.client, Device.objects.get()
    client.post("/accounts/signup/", {"username": "sora", "password1": PASSWORD, "password2": PASSWORD})
    after = Device.objects.get()
    assert after.user.is_member and after.session_id == client.session.session_key != before.session_id
    assert guests_phone.endpoint in client.get("/settings/").text


def test_a_guest_who_logs_in_to_an_account_does_not_bring_it_along(guests_phone):
    guests_phone.client.post("/accounts/login/", {"login": "mina", "password": PASSWORD})
    assert not Device.objects.exists()


def test_a_guests_old_phone_hears_no_more_once_their_seat_has_moved(guests_phone, room, rf):
    request = rf.get("/")
    request.user = Device.objects.get().user
    assert Client().post(moving.private_link(request, room, membership_of(request.user))).status_code == 302
    assert not Device.objects.exists()


def test_a_browser_has_one_owner(phone_of, mina, jun):
    phone = phone_of(jun)
    client_of(mina).post("/notifications/subscribe/", {"subscription": phone.subscription})
    assert Device.objects.get().user == mina


def test_the_oldest_device_makes_way(phone_of, jun):
    phones = [phone_of(jun) for _each in range(limits.DEVICES_PER_USER + 1)]
    assert {each.endpoint for each in Device.objects.all()} == {each.endpoint for each in phones[1:]}


def test_each_device_has_its_own_choices(phone_of, mina, jun, room):
    quiet, other = phone_of(jun), phone_of(jun)
    assert quiet.client.post("/notifications/choose/", {"kind": ["turn", "group"]}).status_code == 204
    assert quiet.client.post("/notifications/choose/", {"kind": ["invitation", "ads"]}).status_code == 400
    invite(mina, room, jun)
    assert (len(said(quiet)), len(said(other))) == (0, 1)


def test_it_speaks_its_browsers_language_and_not_the_senders(phone_of, mina, jun, room, monkeypatch):
    korean, changed = phone_of(jun, language="ko"), phone_of(jun)
    changed.client.post("/i18n/setlang/", {"language": "zh-hans"})
    monkeypatch.setattr("rooms.inviting._", lambda words: get_language())
    invite(mina, room, jun)
    assert (said(korean), said(changed)) == (["ko"], ["zh-hans"])


def test_the_export_lists_devices_without_the_means_to_notify_them(service, phone_of, jun):
    phone = phone_of(jun)
    (device,) = exported(jun)["notifications"]
    assert (device["service"], device["kinds"]) == (service.host, ["invitation", "group", "dealt", "turn"])
    assert phone.endpoint not in json.dumps(exported(jun))


async def test_someone_is_looking_while_any_page_of_theirs_is_in_sight(transactional_db):
    jun = await database_sync_to_async(member)("jun")

    async def is_looking_after(socket, word):
        await socket.send_json_to({"do": word})
        await socket.send_json_to({"do": "ping"})
        await socket.receive_from(timeout=10)
        await presence.note_hidden()
        return await presence.looking().filter(user=jun).aexists()

    async with socket_to("/ws/site/", jun) as first:
        assert not await is_looking_after(first, "hide")
        assert await presence.fresh().aexists()
        async with socket_to("/ws/site/", jun) as second:
            assert await is_looking_after(second, "ping")
        assert not await is_looking_after(first, "hide")
        assert await is_looking_after(first, "show")
