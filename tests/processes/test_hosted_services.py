"""PostgreSQL, Redis and mail as a hosting company offers them: with TLS, a pooler or a log-in."""

import re
import ssl
import subprocess
import sys
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from accounts.models import User
from bench.harness.visitor import wait_until
from config import environment
from deploy.stack import Embedded, Postgres, free_port, services
from deploy.stack.proxies import DEPLOY
from tests.processes.people import gold_after, gold_from_play, members, needs, play_together, queue_up

pytestmark = pytest.mark.processes

needs_them = needs("initdb", "pgbouncer", "redis-server")

IDLE_LIMITS = """
from django.db import connection, transaction
from config.server import preparation
preparation.limit_idle_transactions()
def show():
    with connection.cursor() as cursor:
        cursor.execute("SHOW idle_in_transaction_session_timeout")
        return cursor.fetchone()[0]
print({transaction.atomic(show)() for _turn in range(5)}, {show() for _turn in range(5)})
"""
NIGHTLY_JOBS = """
from django.core.management import call_command
from config.tasks import back_up
back_up.delay()
call_command("audit_ledger")
"""
BROKER = """
from config.celery import app
try:
    app.connection_for_write().ensure_connection(max_retries=0).default_channel.client.ping()
except Exception as error:
    print(error)
"""
# Root may enter any folder, and the unit's user may be unable to read this Python.
AS_A_SERVICE = """
import os, sys, psycopg, encodings.idna
if os.geteuid() == 0:
    os.setuid(65534)
print(psycopg.connect(sys.argv[1]).pgconn.ssl_in_use)
"""


@pytest.fixture(scope="module")
def site(new_folder, certificate, trusted):
    """All the roles in one process, with PostgreSQL behind PgBouncer and Redis behind TLS."""
    folder = new_folder()
    with ExitStack() as stack:
        postgres = Postgres(folder, durable=False, certificate=certificate)
        stack.callback(postgres.discard)
        postgres.start()
        pooler, redis = (
            services.pgbouncer(folder, before=postgres),
            services.redis(folder, certificate=certificate),
        )
        for each in (pooler, redis):
            stack.callback(each.kill)
            each.start()
        settings = {
            "DATABASE_URL": f"postgres://uno@127.0.0.1:{pooler.port}/postgres",
            "REDIS_URL": f"rediss://localhost:{redis.port}/0?ssl_ca_certs={trusted}",
            "UNO_BACKUP_DIR": str(folder / "backups"),
        }
        with Embedded(folder, env=settings) as site:
            site.postgres = postgres
            yield site
    assert "Traceback" not in site.processes["server"].output()


@needs_them
def test_a_site_starts_plays_audits_and_backs_up_through_pgbouncer_and_redis_with_tls(site):
    pair = members(site, 2)
    ends = play_together(queue_up(*pair), *pair)

    assert [gold_from_play(person) for person in pair] == [gold_after(state) for state in ends]
    limits, audit = site.python(IDLE_LIMITS + NIGHTLY_JOBS).splitlines()
    # Each transaction has the limit, whichever connection it gets, and leaves it to no other client.
    assert limits == "{'3s'} {'0'}"
    assert audit.startswith("The books add up")
    # It runs at a low priority, so beside the other tests its few seconds of work can take minutes.
    backups = site.folder / "backups"
    wait_until(lambda: list(backups.glob("uno-*.sqlite3.secret_key")), what="the backup", seconds=240)


@needs_them
def test_the_broker_refuses_a_certificate_that_it_has_no_reason_to_trust(site, monkeypatch):
    monkeypatch.setitem(site.env, "REDIS_URL", site.env["REDIS_URL"].partition("?")[0])

    assert "certificate verify failed" in site.python(BROKER)


@needs_them
def test_libpq_encrypts_with_the_home_folder_that_the_units_give_it(site, tmp_path):
    def connect(home):
        command = [sys.executable, "-c", AS_A_SERVICE, site.postgres.database_url]
        return subprocess.run(command, env={"HOME": home}, capture_output=True, text=True).stdout.strip()

    # As ProtectHome leaves /home.
    (closed := tmp_path / "home").mkdir(mode=0)
    assert connect(f"{closed}/uno") == "False"
    closed.chmod(0o700)
    units = [unit.read_text() for unit in (DEPLOY / "systemd").iterdir()]
    ((home, state),) = {
        re.search(r"=HOME=(\S+).*StateDirectory=(\S+)", unit, re.S).groups() for unit in units
    }
    assert home == f"/var/lib/{state}"
    assert connect(home) == "True"


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append((session.authenticated, envelope.rcpt_tos, envelope.content.decode()))
        return "250 OK"


@pytest.mark.django_db
@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_with_tls_and_a_log_in_and_only_to_a_server_that_proves_its_name(
    scheme, client, settings, monkeypatch, certificate, trusted
):
    def reset_through(address):
        for name, value in environment.email(url := f"{scheme}://{address}:{server.port}").items():
            setattr(settings, name, value)
        settings.EMAIL_URL = url
        return client.post("/accounts/password/reset/", {"email": "mina@example.org"}).status_code

    def log_in(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"uno@club", b"p/ss word"), handled=False)

    User.objects.create_user("mina", "mina@example.org")
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate)
    tls = {
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
    }
    box = Mailbox()
    server = Controller(
        box, "127.0.0.1", free_port(), authenticator=log_in, auth_required=True, **tls[scheme]
    )
    server.start()
    try:
        assert reset_through("uno%40club:p%2Fss%20word@127.0.0.1") == 503
        assert reset_through("uno%40club:wrong@localhost") == 503
        assert reset_through("uno%40club:p%2Fss%20word@localhost") == 302
    finally:
        server.stop()

    ((logged_in, recipients, text),) = box
    assert (logged_in, recipients) == (True, ["mina@example.org"])
    assert "/accounts/password/reset/key/" in text
