"""What an operator does with a server. Each story yields a line for each step that has passed."""

import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from bench.harness.commits import unpack
from bench.harness.visitor import PASSWORD, HttpsVisitor, play_out, wait_until
from bench.trial.network import DOMAIN, ELSEWHERE, NEIGHBOUR, run
from bench.trial.server import Server
from deploy.stack.sites import ROOT

EARLIER = "4df98a7"
URL = f"https://{DOMAIN}"
INSTALL = f"together-uno/deploy/install {DOMAIN}"
NEIGHBOURS_SITE = f'{NEIGHBOUR} {{\n\trespond "a blog"\n}}\n'
# It does harm first, and no transaction undoes that.
BAD_MIGRATION = """
import time
from django.db import migrations

class Migration(migrations.Migration):
    atomic = False
    dependencies = [("accounts", "{last}")]
    operations = [
        migrations.RunSQL("UPDATE accounts_user SET username = 'lost' || id"),
        {then},
    ]
"""
FAILING = 'migrations.RunSQL("SELECT * FROM no_such_table")'
SLOW = 'migrations.RunPython(lambda *_: print("Harm is done.", flush=True) or time.sleep(600))'
HANGING_UP = f"""
set -m; {INSTALL} &
until journalctl -u together-uno | grep -q "Harm is done"; do kill -0 $!; sleep 1; done
kill -HUP -$!; wait $! || exit 1
"""
TABLES = """runuser -u uno -- python3 -c "
import sqlite3
database = sqlite3.connect('/var/lib/together-uno/uno.sqlite3')
for table in 'sqlite_master', 'django_migrations', 'accounts_user':
    print(*database.execute(f'SELECT * FROM {table}'))"
"""


def a_new_server(server: Server) -> Iterator[str]:
    check_out(server)
    refused(server, "together-uno/deploy/install nowhere.trial.test", "has no address yet")
    refused(server, f"together-uno/deploy/install {ELSEWHERE}", "does not lead to this server")
    server.sh("systemd-run --unit squatter --socket-property ListenStream=443 true")
    refused(server, INSTALL, "needs port 443")
    server.sh("systemctl stop squatter.socket")
    yield "It refuses a name with no address, one that points elsewhere, and a port in use."

    started = time.monotonic()
    printed = server.sh(f"echo n | {INSTALL}")
    yield f"Installed in {time.monotonic() - started:.0f} s."

    (token,) = re.findall(rf"{URL}/accounts/first-operator/#(\S+)", printed)
    operator, latecomer = HttpsVisitor(URL), HttpsVisitor(URL)
    for person, name in (operator, "ana"), (latecomer, "eve"):
        person.post(
            "/accounts/first-operator/", token=token, username=name, password1=PASSWORD, password2=PASSWORD
        )
    assert operator.get("/admin/").url.endswith("/admin/") and not latecomer.cookie("sessionid")
    people = [operator, HttpsVisitor(URL).sign_up("mina")]
    play(deal(people), people)
    yield "The link made one operator, who played a match over TLS."

    backups = server.file("/var/backups/together-uno")
    wait_until(lambda: any(backups.glob("uno-*.sqlite3")), seconds=180, what="a backup")
    installed = server.sh("/opt/together-uno/bin/pip freeze --exclude together-uno").split()
    assert {*map(plain, installed)} <= {*map(plain, (ROOT / "pins.txt").read_text().split())}, installed
    yield "The site backed itself up, and every library is the pinned one."

    match = deal(people)
    before = everyone(people)
    server.shut_down()
    server.boot()
    wait_for_site()
    assert everyone(people) == before
    play(match, people)
    yield "After a reboot the site came back by itself, and a live match went on."

    server.sh("echo UNO_TIME_ZONE=Asia/Seoul >>/etc/together-uno.env")
    settings, before = server.sh("cat /etc/together-uno.env"), everyone(people)
    assert "first-operator" not in server.sh(INSTALL)
    assert (server.sh("cat /etc/together-uno.env"), everyone(people)) == (settings, before)
    assert len(server.sh("ls /opt/together-uno.builds").split()) == 1
    assert server.sh("together-uno shell --no-imports -c 'print(\"${HOME}\")'") == "${HOME}\n"
    yield "Run again, it kept the settings and the data, and only the new environment."

    server.sh("together-uno backup")
    download = operator.post("/admin/backup/", password=PASSWORD)
    server.file("/root/FILE.zip").write_bytes(download.content)
    play(deal(people), people)
    assert everyone(people) != before
    restore(server)
    assert everyone(people) == before
    yield "The dashboard's download was restored, with everyone still logged in."

    server.sh(in_the_manual("Leaving"))
    assert server.sh("find /etc /opt /usr /var -name '*together-uno*'") == ""
    yield "Removing it left nothing of the site."

    server.write("/etc/caddy/Caddyfile", NEIGHBOURS_SITE)
    server.sh("systemctl reload caddy")
    (line,) = re.findall(r"import .*", refused(server, INSTALL, "another site's"))
    server.write("/etc/caddy/Caddyfile", caddyfile := f"{NEIGHBOURS_SITE}{line}\n")
    server.sh(f"echo y | {INSTALL}")
    restore(server)
    assert everyone(people) == before
    assert "/accounts/login/" in HttpsVisitor(URL).get("/rankings/").url
    assert server.file("/etc/caddy/Caddyfile").read_text() == caddyfile
    assert HttpsVisitor(f"https://{NEIGHBOUR}").get("/").text == "a blog"
    yield "Installed anew as a private site, beside another of Caddy's, it took the backup."


def a_site_set_up_by_hand(server: Server) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        run("cp", "-r", unpack(EARLIER, Path(scratch)), server.file("/root/earlier"))
    # As that commit's docs/operating.md says, under Installing, Behind HTTPS and Under systemd.
    server.sh(f"""
        apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq python3-venv caddy >/dev/null
        cd earlier
        python3 -m venv /opt/together-uno
        /opt/together-uno/bin/pip install --quiet -c pins.txt .
        useradd --system --home-dir /var/lib/together-uno uno
        cp deploy/systemd/* /etc/systemd/system/
        install -m 600 deploy/together-uno.env /etc/
        cp deploy/caddy/Caddyfile /etc/caddy/
        sed -i s/uno.example.org/{DOMAIN}/ /etc/together-uno.env /etc/caddy/Caddyfile
        systemctl enable --now together-uno
        systemctl reload caddy
    """)
    wait_for_site()
    people = [HttpsVisitor(URL).sign_up(name) for name in ("mina", "joon")]
    play(first := deal(people), people)
    yield f"{EARLIER} was set up by its own docs and units, and a match was played."

    check_out(server)
    last = max(server.file("/root/together-uno/accounts/migrations").glob("0*.py")).stem
    bad = "/root/together-uno/accounts/migrations/9999_bad.py"
    for then, command, how in (FAILING, INSTALL, "failed"), (SLOW, HANGING_UP, "the operator's line dropped"):
        server.write(bad, BAD_MIGRATION.format(last=last, then=then))
        before = files(server), server.sh(TABLES), everyone(people)
        printed = server.sh(command, status=1)
        assert "The earlier release is running again" in printed
        assert ("no_such_table" in printed) == (then == FAILING)
        assert (files(server), server.sh(TABLES), everyone(people)) == before
        play(deal(people), people)
        yield f"A migration did harm, and {how}. The environment and the data were put back."

    server.file(bad).unlink()
    own = "cat /etc/caddy/Caddyfile /etc/together-uno.env /etc/systemd/system/together-uno.service"
    configuration, earlier = server.sh(own), server.sh("/opt/together-uno/bin/together-uno --version")
    gold, started = everyone(people), time.monotonic()
    server.sh(INSTALL)
    seconds = time.monotonic() - started
    assert server.sh("together-uno --version") != earlier
    assert (server.sh(own), everyone(people)) == (configuration, gold)
    server.write("/var/backups/together-uno/first.json", people[0].get(f"/matches/{first}/record.json").text)
    play(deal(people), people)
    server.sh("together-uno verify first.json; together-uno audit_ledger")
    yield f"Upgraded in {seconds:.0f} s. Everyone stayed logged in and played on, and the books add up."

    backup = server.sh("cp /var/lib/together-uno/backups/before-* .; ls before-*.sqlite3").strip()
    server.sh(f"install -o uno -m 600 {backup}.secret_key /var/backups/together-uno/")
    restore(server, backup)
    assert everyone(people) == gold
    yield "The backup from before the upgrade was restored."


def check_out(server: Server) -> None:
    """With whatever is not yet committed."""
    (folder := server.file("/root/together-uno")).mkdir()
    copy = 'git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$0"'
    subprocess.run(["sh", "-c", copy, folder], cwd=ROOT, check=True)


def files(server: Server, folders: str = "/opt /etc/caddy /etc/together-uno.env /etc/systemd") -> str:
    return server.sh(f"find {folders} ! -type d -printf '%p %s %T@ %u %m %l\\n' | sort | md5sum")


def refused(server: Server, command: str, reason: str) -> str:
    before = files(server, everything := "/etc /opt /usr /var/backups /var/lib/dpkg")
    printed = server.sh(command, status=1)
    assert reason in printed, printed
    assert files(server, everything) == before
    return printed


def plain(requirement: str) -> str:
    return re.sub("[_.]", "-", requirement.lower())


def in_the_manual(heading: str) -> str:
    section = (ROOT / "docs/operators/online.md").read_text().split(f"### {heading}")[1]
    return section.split("```")[1].removeprefix("sh")


def restore(server: Server, name: str = "FILE.zip") -> None:
    server.sh(in_the_manual("Restoring").replace("FILE.zip", name))
    wait_for_site()


def wait_for_site() -> None:
    def answers() -> bool:
        try:
            return bool(HttpsVisitor(URL).get("/healthz").status == 200)
        except OSError:
            return False

    wait_until(answers, seconds=180, what="the site")


def deal(people: list[HttpsVisitor]) -> int:
    for person in people:
        person.post("/play/", mode="duel")
    (match,) = {person.wait_for_match() for person in people}
    return match


def play(match: int, people: list[HttpsVisitor]) -> None:
    def play_seat(person: HttpsVisitor) -> Any:
        with person.match_socket(match) as link:
            return play_out(link)

    with ThreadPoolExecutor() as pool:
        assert not any(end["void"] for end in pool.map(play_seat, people))
    # Missions pay up to a second after a match.
    time.sleep(3)


def everyone(people: list[HttpsVisitor]) -> list[tuple[str, int]]:
    return [(me["username"], me["gold"]) for me in map(HttpsVisitor.me, people)]
