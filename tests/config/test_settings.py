import os
import re
import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing
from ipaddress import ip_network
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpResponse
from django.middleware.security import SecurityMiddleware
from django.test import override_settings

from config import environment
from config.operating.checks import check_settings
from deploy.stack.sites import ROOT


@pytest.fixture
def load(monkeypatch):
    def settings_with(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        with patch.dict(sys.modules):
            for part in [name for name in sys.modules if name.startswith("config.settings.")]:
                del sys.modules[part]
            return runpy.run_path(ROOT / "config" / "settings" / "__init__.py")

    return settings_with


def manage(*arguments, **variables):
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"} | variables
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("UNO_BOT_FILL_SECONDS", "soon"),
        ("UNO_BOT_DELAY_SECONDS", "-1"),
        ("UNO_BOT_DELAY_SECONDS", "nan"),
        ("UNO_DEBUG", "perhaps"),
        ("UNO_DATABASE_POOL", "1"),
        ("UNO_TIME_ZONE", "Asia/Atlantis"),
        ("UNO_TIME_ZONE", "../etc"),
        ("UNO_TRUSTED_PROXIES", "nginx"),
        ("UNO_PUBLIC_URL", "uno.example.org"),
        ("UNO_PUBLIC_URL", "https://example.org/a/../uno/"),
        ("UNO_PUBLIC_URL", "https://example.org//uno"),
        ("UNO_PUBLIC_URL", "https://example.org/<uno>"),
        ("UNO_PUBLIC_URL", "https://example.org/uno?a=b"),
        ("UNO_BACKUP_DIR", "backups"),
        ("UNO_BACKUP_KEEP", "0"),
        ("UNO_CONTAINER", "docker"),
        ("EMAIL_URL", "smtp+tls://"),
        ("UNO_PUBLIC_URL", "https://example.org:port"),
        ("UNO_LOG_FORMAT", "xml"),
        ("UNO_SIGNUP", "friends"),
        ("UNO_GUESTS", "some"),
        ("UNO_PRIVATE", "very"),
        ("UNO_OIDC_ADMITS", "some"),
        ("DATABASE_URL", "mysql://uno:hunter2@db/uno"),
        ("DATABASE_URL", "postgres://uno:hunter2@db"),
        ("DATABASE_URL", "uno"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "pigeon://uno:hunter2@loft"),
    ],
)
def test_a_value_that_cannot_be_read_is_named_but_never_shown(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be") as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_provider_that_is_half_set_up_is_named(load):
    with pytest.raises(ImproperlyConfigured, match=r"^UNO_OIDC_URL must be set, since UNO_OIDC_SECRET is.$"):
        load(UNO_OIDC_SECRET="hunter2")
    with pytest.raises(ImproperlyConfigured, match=r"^UNO_OIDC_URL must be the provider's address"):
        load(UNO_OIDC_URL="id.example.org", UNO_OIDC_CLIENT_ID="uno")


def test_a_wrong_value_stops_any_command_with_one_line():
    ended = manage("serve", UNO_DEBUG="perhaps")

    assert (ended.returncode, ended.stderr) == (1, "UNO_DEBUG must be true or false.\n")


def test_the_public_address_allows_its_own_host_and_plain_http_keeps_plain_cookies(load):
    settings = load(UNO_PUBLIC_URL="http://Uno.example.org:8080/")

    assert settings["UNO_PUBLIC_URL"] == "http://uno.example.org:8080"
    assert "uno.example.org" in settings["ALLOWED_HOSTS"]
    assert "SESSION_COOKIE_SECURE" not in settings


@pytest.mark.parametrize(
    ("path", "seconds", "header"),
    [
        ("", "", "max-age=2592000"),
        ("", "0", "max-age=0"),
        ("/uno", "", None),
        ("/uno", "60", "max-age=60"),
        ("/uno", "0", "max-age=0"),
    ],
)
def test_hsts_binds_no_other_site_and_can_be_taken_back(load, rf, path, seconds, header):
    loaded = load(UNO_PUBLIC_URL=f"https://example.org{path}", UNO_HSTS_SECONDS=seconds)
    with override_settings(**{name: loaded[name] for name in loaded if name.startswith("SECURE_")}):
        answer = SecurityMiddleware(lambda _request: HttpResponse())(rf.get("/", secure=True))

    assert answer.get("Strict-Transport-Security") == header


@pytest.mark.parametrize(
    ("private", "asked", "signup"), [("", "", "open"), ("true", "", "invite"), ("true", "open", "open")]
)
def test_a_private_site_takes_only_invited_people_unless_told_otherwise(load, private, asked, signup):
    assert load(UNO_PRIVATE=private, UNO_SIGNUP=asked)["UNO_SIGNUP"] == signup


def test_backups_can_be_turned_off(load):
    assert load(UNO_BACKUP_DIR="off")["UNO_BACKUP_DIR"] is None


def test_only_the_processes_of_one_site_share_their_names_in_redis(load):
    def names(**changes):
        own = {"REDIS_URL": "redis://a/0", "DATABASE_URL": "postgres://a/uno", "UNO_SECRET_KEY": "one"}
        loaded = load(**own | changes)
        channels = loaded["CHANNEL_LAYERS"]["default"]["CONFIG"]["prefix"]
        return {channels, loaded["CACHES"]["default"]["KEY_PREFIX"], loaded["CELERY_TASK_DEFAULT_QUEUE"]}

    assert names(REDIS_URL="redis://b:6379", DATABASE_URL="postgres://b:6432/uno") == names()
    for other in (
        {"REDIS_URL": "redis://a/1"},
        {"DATABASE_URL": "postgres://a/two"},
        {"UNO_SECRET_KEY": "two"},
    ):
        assert names(**other).isdisjoint(names())


def test_the_example_settings_for_https_pass_djangos_deployment_checks():
    example = dict(re.findall(r"^(\w+)=(.*)$", (ROOT / "deploy" / "together-uno.env").read_text(), re.M))
    checked = manage("check", "--deploy", **example)

    assert checked.stdout == "System check identified no issues (2 silenced).\n", checked.stderr


@pytest.mark.parametrize(
    ("check", "changes"),
    [
        ("uno.E001", {"SECURE_SSL_REDIRECT": True}),
        ("uno.E003", {"DEBUG": True, "UNO_PUBLIC_URL": "http://uno.example.org"}),
        ("uno.E004", {"ALLOWED_HOSTS": ["uno.example.org:8000"]}),
        ("uno.E004", {"ALLOWED_HOSTS": ["https://uno.example.org"]}),
        ("uno.W001", {"UNO_TRUSTED_PROXIES": [ip_network("0.0.0.0/0")]}),
    ],
)
def test_settings_that_do_not_work_together_are_explained(settings, check, changes):
    assert check_settings() == []
    for name, value in changes.items():
        setattr(settings, name, value)

    assert [message.id for message in check_settings()] == [check]


def test_redis_without_postgresql_is_explained(settings, monkeypatch):
    settings.REDIS_URL = "redis://localhost"
    monkeypatch.setattr("config.operating.checks.connection.vendor", "sqlite")

    assert [message.id for message in check_settings()] == ["uno.E002"]


def test_a_misspelt_variable_is_pointed_out(monkeypatch):
    monkeypatch.setenv("UNO_TIMEZONE", "Asia/Seoul")

    assert [message.hint for message in check_settings()] == ["Did you mean UNO_TIME_ZONE?"]


def test_the_manual_lists_exactly_the_variables_that_are_read():
    listed = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/operators/settings.md").read_text(), re.M)

    assert set(listed) == environment.known


def test_mail_to_port_465_speaks_tls_from_the_start(load):
    settings = load(EMAIL_URL="smtps://uno:hunter2@mail.example.org:465")

    assert (settings["EMAIL_USE_SSL"], "EMAIL_USE_TLS" in settings) == (True, False)


def test_sqlite_asks_macos_for_a_real_sync(load):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(load(DATABASE_URL="")["DATABASES"]["default"]["OPTIONS"]["init_command"])

        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
