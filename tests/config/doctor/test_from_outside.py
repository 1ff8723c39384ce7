"""Each fault is staged on loopback, between the doctor and a site that really runs."""

import io
import socket
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
import requests
import trustme
from django.core.management import CommandError, call_command
from django.core.signing import Signer

from bench.harness import people
from config.doctor import visits, way_in
from config.doctor.examination import examine
from config.operating import echo, health, schema
from config.traffic import page_queue
from core import clock as site_clock
from core import limits
from deploy.stack import free_port
from gameplay.matches import uptime
from tests.accounts.steps import appoint
from tests.config.doctor.conftest import NAME
from tests.stand_in_proxy import PLAYER, StandInProxy

NOW = datetime.now(UTC)


def wrong():
    return {topic: finding.text for topic, finding in examine().items() if finding.level == "wrong"}


def only_wrong(topic):
    found = wrong()
    assert list(found) == [topic]
    return found[topic]


def answering(status):
    return f"HTTP/1.1 {status} No\r\nContent-Length: 3\r\nLocation: https://else.test/\r\n\r\nok\n".encode()


def test_a_sound_private_site_passes_and_a_fault_is_named_and_fails_the_command(proxy, settings):
    settings.UNO_PRIVATE = True
    call_command("doctor", stdout=(out := io.StringIO()))
    levels = [line.split()[0] for line in out.getvalue().splitlines() if line[0] != " "]
    # The name leads to loopback.
    assert levels == ["Warning", *["OK"] * 9]
    assert f"come from {PLAYER}." in out.getvalue()

    proxy.changes = {"upgrade": None}
    with pytest.raises(CommandError, match=r"Something is wrong: Live play\.") as failure:
        call_command("doctor", stdout=out)
    assert failure.value.returncode == 1


def test_a_name_that_leads_to_another_machine_gets_no_warning(settings):
    settings.UNO_PUBLIC_URL = f"https://{NAME}"
    assert way_in.name(way_in.Knock(visits.Door(PLAYER))) == ("ok", f"{NAME} leads to {PLAYER}.")


def test_a_name_without_a_record_or_with_a_wrong_one(proxy, dns):
    dns[NAME] = []
    assert "cannot be looked up" in only_wrong("name")
    dns[NAME] = ["127.0.0.2"]
    assert f"127.0.0.2, where port {proxy.port} does not answer" in only_wrong("name")
    assert examine()["sockets"].level == "unchecked"


def test_a_stray_record_beside_the_right_one(proxy, dns, stack):
    dns[NAME] = ["127.0.0.2", "127.0.0.1"]
    found = examine()
    assert (found["name"].level, found["sockets"].level) == ("warning", "ok")
    assert "also leads to 127.0.0.2" in found["name"].text
    parked = trustme.CA().issue_cert("parked.test")
    stack.enter_context(closing(StandInProxy(0, parked, "127.0.0.2", proxy.port)))
    assert "also leads to 127.0.0.2" in only_wrong("name")


def test_certificates_that_a_browser_refuses_and_one_that_is_about_to_end(proxy, authority):
    day = timedelta(days=1)
    for certificate, cause in (
        (trustme.CA().issue_cert(NAME), "issuer"),
        (authority.issue_cert("another.test"), "mismatch"),
        (authority.issue_cert(NAME, not_before=NOW - 90 * day, not_after=NOW - day), "expired"),
        (authority.issue_cert(NAME, not_before=NOW + day, not_after=NOW + 90 * day), "not yet valid"),
    ):
        proxy.show(certificate)
        assert cause in only_wrong("certificate")
    for age, level in ((85, "warning"), (1, "ok")):
        proxy.show(authority.issue_cert(NAME, not_before=NOW - age * day, not_after=NOW + 5 * day))
        assert examine()["certificate"].level == level


def test_plain_http_with_no_proxy_has_only_warnings(serve, settings):
    settings.ALLOWED_HOSTS, settings.SERVESTATIC_USE_FINDERS = [NAME], True
    settings.UNO_PUBLIC_URL = f"http://{NAME}:{serve()}"
    found = examine()
    assert {topic: each.level for topic, each in found.items() if each.level != "ok"} == dict.fromkeys(
        ("name", "certificate", "push"), "warning"
    )


def test_a_site_that_is_stopped_or_silent_and_another_in_its_place(proxy, stack, monkeypatch):
    for status, words in ((502, "cannot reach the site"), (200, "other than"), (302, "other than")):
        proxy.answer = answering(status)
        assert words in only_wrong("pages")
    proxy.answer, proxy.upstream_port = b"", free_port()
    assert "no answer" in only_wrong("pages")
    monkeypatch.setattr(visits, "ANSWER_SECONDS", 0.05)
    proxy.upstream_port = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
    assert "timed out" in only_wrong("pages")


def test_a_site_that_was_started_before_it_had_this_address(proxy, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    assert "restart the site with it" in only_wrong("pages")


def test_the_old_server_of_a_site_that_was_restored_is_not_taken_for_it(proxy, monkeypatch):
    own, here = schema.made_at(), threading.current_thread()
    monkeypatch.setattr(schema, "made_at", lambda: NOW if threading.current_thread() is here else own)
    assert "other than this site" in only_wrong("pages")


def test_only_the_doctor_gets_an_echo(client, db):
    for question, is_answered in (
        ("", False),
        (Signer().sign("a"), False),
        (echo.question(echo.signer()), True),
    ):
        assert (echo.HEADER in client.get("/healthz", {"doctor": question})) == is_answered


def test_a_proxy_that_spoils_a_header(proxy):
    for changes, topic, words in (
        ({"x-forwarded-proto": None}, "pages", "X-Forwarded-Proto"),
        ({"host": "127.0.0.1:8001"}, "pages", "Host header to 127.0.0.1:8001"),
        ({"host": NAME}, "pages", "with its port"),
        ({"host": "upstream"}, "pages", "Host header"),
        ({"upgrade": None}, "sockets", "HTTP 404"),
        ({"origin": None}, "sockets", "Origin"),
        ({"x-forwarded-for": None}, "client", "Everyone seems to come from 127.0.0.1"),
        ({"x-forwarded-for": f"{PLAYER}, 10.0.0.7"}, "client", "Everyone seems to come from 10.0.0.7"),
        ({"x-forwarded-for": visits.FALSE_ADDRESS}, "client", "claim any address"),
    ):
        proxy.changes = changes
        assert words in wrong()[topic]


def test_a_proxy_that_spoils_an_address(proxy):
    proxy.change_target = lambda line: line.replace("?format=json", "")
    assert "query" in only_wrong("sockets")
    proxy.change_target = lambda line: line.replace("/static/", "/elsewhere/")
    assert "/static/js/site.js does not load (404)" in only_wrong("pages")


def test_a_proxy_that_appends_is_sound_only_while_just_proxies_are_trusted(proxy, settings):
    for doctor in ("127.0.0.1", PLAYER):
        proxy.changes = {"x-forwarded-for": f"{visits.FALSE_ADDRESS}, {doctor}"}
        assert examine()["client"] == ("ok", f"The site saw this check come from {doctor}.")
    settings.UNO_TRUSTED_PROXIES = [ip_network("0.0.0.0/0")]
    assert "claim any address" in only_wrong("client")
    settings.UNO_TRUSTED_PROXIES = [ip_network("10.0.0.1")]
    assert list(found := wrong()) == ["pages", "client"]
    assert "come from 127.0.0.1" in found["client"]


def test_a_site_that_is_unwell_or_full(proxy, monkeypatch):
    monkeypatch.setattr(page_queue, "WAITING", 0)
    monkeypatch.setattr(limits, "SOCKETS_WAITING", 0)
    found, busy = examine(), ("warning", "The site is so busy that newcomers are asked to wait.")
    assert found["pages"] == found["sockets"] == busy
    monkeypatch.setattr(health, "_database_trouble", lambda: "the database does not take writes")
    assert "does not take writes" in only_wrong("pages")
    assert examine()["clock"].level == "unchecked"


def test_clocks_that_have_stopped_or_disagree(proxy, monkeypatch, tmp_path):
    for said, level in (("yes", "ok"), ("no", "warning")):
        (program := tmp_path / "timedatectl").write_text(f"#!/bin/sh\necho {said}\n")
        program.chmod(0o700)
        assert examine()["clock"].level == level
    proxy.date = "Mon, 01 Jan 2001 00:00:00 GMT"
    assert "from that of the proxy" in examine()["clock"].text

    monkeypatch.setattr(echo, "clock", SimpleNamespace(now_ms=lambda: site_clock.now_ms() + 600_000))
    assert "from that of the web process" in only_wrong("clock")
    monkeypatch.setattr(uptime, "current", uptime.Uptime)
    assert "Bots and time-outs are waiting" in only_wrong("clock")


def test_the_dashboard_shows_the_same_through_the_sites_own_queue_without_waiting_for_it(
    proxy, dns, tmp_path
):
    appoint(mina := people.member("mina"), is_staff=True)
    with requests.Session() as browser:
        browser.trust_env, browser.verify = False, str(tmp_path / "authority.pem")
        browser.cookies["sessionid"] = people.client_of(mina).session.session_key
        proxy.changes = {"x-forwarded-for": None}
        page, findings = (
            browser.get(f"https://{NAME}:{proxy.port}/admin/{path}", timeout=30).text
            for path in ("", "doctor/")
        )
    assert 'data-url="/admin/doctor/"' in page and "WebSockets get through" not in page
    # The disk's free space changes from one moment to the next.
    texts = [
        each.text.rpartition("B ")[2] if topic == "disk" else each.text for topic, each in examine().items()
    ]
    assert [text in findings for text in texts] == [True] * 10
    assert findings.count('class="wrong"') == 1
