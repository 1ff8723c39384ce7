"""What reaches a push service, and what its answers do. An invitation stands for any notification."""

import ssl
import threading

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import http_date
from django.utils.http import urlsafe_base64_decode as decode

from accounts.notification_models import Device, Notification
from accounts.notifications import health, keys, posting, sending
from bench.harness.people import client_of
from bench.harness.push_service import SILENCE, Phone
from rooms import tasks
from tests.rooms.notifications.steps import deliver, invite, said

INVITED = ["mina invites you to play."]


def test_it_is_signed_and_encrypted_and_says_where_to_go_and_how_long_it_holds(
    phone_of, mina, jun, room, clock
):
    phone = phone_of(jun)
    invite(mina, room, jun)
    clock.advance(100)
    assert said(phone) == said(phone) == INVITED
    (push,) = phone.pushes
    assert (push.message["title"], push.message["url"]) == ("Together Uno", f"/rooms/{room.code}/")
    assert (push.ttl, push.contact) == (800, "https://testserver")
    assert list(Notification.objects.values_list("text", "url", "sender")) == [("", "", None)]


def test_a_later_one_has_the_topic_and_the_tag_of_the_one_that_it_replaces(phone_of, mina, jun, room):
    phone = phone_of(jun)
    for _each in range(2):
        invite(mina, room, jun)
        deliver()
        client_of(jun).post("/invitations/decline/", {"friend": mina.pk})
    first, second = phone.pushes
    assert first.topic and (first.topic, first.message["tag"]) == (second.topic, second.message["tag"])
    assert first.message["id"] != second.message["id"]


def test_the_key_follows_from_the_secret_key_which_a_backup_holds(
    service, phone_of, mina, jun, room, settings
):
    phone, ours = phone_of(jun), settings.SECRET_KEY
    settings.SECRET_KEY = "another site's"
    assert keys.public() != phone.site_key
    phone.site_key, settings.SECRET_KEY = keys.public(), ours
    invite(mina, room, jun)
    assert said(phone) == []
    assert service.refused.pop() in phone.endpoint
    assert health.failing_services() == [(service.host, 1, "403")]


def test_the_stand_in_decrypts_the_example_of_rfc_8291():
    phone = Phone("", "", auth=decode("BTBZMqHH6r4Tts7J_aSIgg"))
    phone.key = ec.derive_private_key(
        int.from_bytes(decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), ec.SECP256R1()
    )
    body = (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK"
        "6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert phone.decrypt(decode(body)) == b"When I grow up, I want to be a watermelon"


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_forgotten(phone_of, mina, jun, room, status):
    gone, other = phone_of(jun, status), phone_of(jun)
    invite(mina, room, jun)
    assert (said(gone), said(other)) == ([], INVITED)
    assert Device.objects.get().endpoint == other.endpoint
    assert health.failing_services() == []


@pytest.mark.parametrize("status", [413, 400, 302, 307])
def test_a_refusal_is_not_tried_again_and_a_redirect_is_not_followed(
    service, phone_of, mina, jun, room, clock, status
):
    phone, elsewhere = phone_of(jun, status), service.phone(keys.public())
    phone.headers["Location"] = elsewhere.endpoint
    invite(mina, room, jun)
    for _each in range(3):
        deliver()
        clock.advance(60)
    assert (len(phone.pushes), elsewhere.pushes) == (1, [])
    assert health.failing_services() == [(service.host, 1, str(status))]


@pytest.mark.parametrize("as_a_date", [False, True])
def test_too_many_waits_for_as_long_as_it_is_asked_to(phone_of, mina, jun, room, clock, as_a_date):
    phone = phone_of(jun, 429, 201)
    phone.headers["Retry-After"] = http_date(clock.wall() + 120) if as_a_date else "120"
    invite(mina, room, jun)
    deliver()
    clock.advance(119)
    assert (said(phone), len(phone.pushes)) == ([], 1)
    clock.advance(1)
    assert said(phone) == INVITED
    assert health.failing_services() == []


@pytest.mark.parametrize("retry_after", ["9" * 400, "901"])
def test_it_is_given_up_if_the_wait_would_outlast_it(phone_of, mina, jun, room, clock, retry_after):
    phone = phone_of(jun, 429, 201)
    phone.headers["Retry-After"] = retry_after
    invite(mina, room, jun)
    deliver()
    clock.advance(901)
    assert said(phone) == []
    assert Notification.objects.get().due_at is None


@pytest.mark.parametrize(("status", "trouble"), [(503, "503"), (429, "429"), (SILENCE, "no answer")])
def test_it_is_tried_three_times_at_most(
    service, phone_of, mina, jun, room, clock, monkeypatch, status, trouble
):
    if status == SILENCE:
        monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.05)
    phone_of(jun, status)
    invite(mina, room, jun)
    tried_at = set()
    for _each in range(10):
        deliver()
        tried_at.add(Device.objects.get().tried_at)
        clock.advance(10)
    assert len(tried_at) == 3
    assert health.failing_services() == [(service.host, 1, trouble)]
    clock.advance(24 * 3600)
    assert health.failing_services() == []


def test_a_service_with_a_certificate_that_is_not_trusted_is_sent_nothing(
    phone_of, mina, jun, room, monkeypatch
):
    phone = phone_of(jun)
    monkeypatch.setattr(posting, "trust", lambda: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    invite(mina, room, jun)
    assert (said(phone), Device.objects.get().trouble) == ([], "certificate")


def test_a_host_that_is_no_longer_allowed_is_sent_nothing(phone_of, mina, jun, room, settings):
    phone = phone_of(jun)
    settings.UNO_PUSH_HOSTS = []
    invite(mina, room, jun)
    assert (said(phone), health.devices()) == ([], 0)


def test_one_worker_has_it_and_if_that_dies_it_goes_later_under_the_same_id(phone_of, mina, jun, room, clock):
    phone = phone_of(jun)
    invite(mina, room, jun)
    (claimed,) = sending.claim()
    assert said(phone) == []
    clock.advance(sending.CLAIM.total_seconds())
    assert said(phone) == INVITED
    assert phone.shown[0]["id"] == claimed.pk


def test_a_silent_service_holds_up_neither_the_worker_nor_another_device(
    transactional_db, phone_of, mina, jun, room, monkeypatch
):
    """The silence lasts until the other has been noted, so either way of waiting for it would hang."""
    silent, other, noted = phone_of(jun), phone_of(jun), threading.Event()
    note, decrypt = sending.note, silent.decrypt
    returned = threading.Event()
    monkeypatch.setattr(sending, "note", lambda answers: (note(answers), noted.set()))
    silent.decrypt = lambda body: noted.wait(30) and returned.wait(30) and decrypt(body)
    invite(mina, room, jun)
    tasks.notify()
    returned.set()
    for thread in threading.enumerate():
        if thread.name == "push":
            thread.join()
    assert len(silent.shown) == len(other.shown) == 1
    assert list(Device.objects.values_list("trouble", flat=True)) == ["", ""]
    assert not Notification.objects.exclude(due_at=None).exists()
