"""deploy/install's checks, on a make-believe server. deploy/trial runs the rest, under systemd."""

import hashlib
import shutil
import subprocess

import pytest

from deploy.stack.sites import ROOT

DOMAIN, OWN, OTHER = "uno.club.test", "198.18.0.2", "198.18.0.9"
IMPORT = "import /etc/caddy/together-uno/*\n"
STOCK, BLOG = ":80 {\n\tfile_server\n}\n", "blog.club.test {\n\treverse_proxy 127.0.0.1:2368\n}\n"
BY_HAND = (ROOT / "deploy/caddy/Caddyfile").read_text().replace("uno.example.org", DOMAIN)
SETTINGS = f"UNO_PUBLIC_URL=https://{DOMAIN}\n"
CLOSED = "Status: active\nDefault: deny (incoming), allow (outgoing)\n22/tcp ALLOW IN\n"
# Only these are within its reach, so a check that wrongly passes cannot touch this machine.
PROGRAMS = "cut dirname flock grep head install md5sum realpath sed sort tail tr"
SERVER = """
source "$INSTALL"
for name in SYSTEM PROGRAM BUILDS SETTINGS DATA BACKUPS UNIT CADDYFILE CADDY_SITE; do
    declare "$name=$PWD/$name"
done
command_not_found_handle() { echo "$*" >>"$RAN"; return 127; }
id() { echo "$uid"; }
df() { echo "$free"; }
dpkg-query() { echo " /etc/caddy/Caddyfile $stock"; }
ip() { if [[ $3 == "$own" ]]; then echo "local $3 dev lo"; else echo "$3 via gateway src $own"; fi; }
ss() { if [[ $5 == *":$busy" ]]; then echo "LISTEN 0 511 *:$busy *:* users:(($by,fd=6))"; fi; }
systemctl() { case $* in show-environment) $systemd ;; *caddy) echo 71 ;; *) echo 0 ;; esac; }
getent() {
    local answer
    case $* in
    "passwd uno") answer=$account ;;
    "-s dns ahostsv4 "*) answer=$a ;;
    "-s dns hosts "*) answer=${aaaa:-$a} ;;
    esac
    [[ $answer ]] && echo "$answer"
}
if [[ $firewall ]]; then ufw() { echo "$firewall"; }; fi
if [[ $adapts ]]; then caddy() { $adapts; }; fi
systemd-socket-activate() { :; }; sleep() { :; }; kill() { :; }
timeout() { if [[ $4 == *tcp* && $5 == "$forwarded" ]]; then echo "$word"; fi; }
install_programs() { echo "Passed, with private=${private-as it was}."; eval "$next"; exit; }
main "$@"
"""
NEW = {"uid": "0", "systemd": "true", "free": "9000", "own": OWN, "a": OWN} | dict.fromkeys(
    ("aaaa", "account", "busy", "by", "forwarded", "firewall", "adapts", "next"), ""
)


@pytest.fixture
def install(tmp_path):
    (programs := tmp_path / "bin").mkdir()
    for name in PROGRAMS.split():
        (programs / name).symlink_to(shutil.which(name))
    (server := tmp_path / "server").mkdir()

    def run(*arguments, answer="", **facts):
        """A fact in capitals is the text of the file that the script has under that name."""
        for name, text in ({"SYSTEM": 'ID=debian\nVERSION_ID="12"\n'} | facts).items():
            if name.isupper():
                (server / name).write_text(text)
        before = {path.name: path.read_text() for path in server.iterdir()}
        env = NEW | facts | {"PATH": programs, "INSTALL": ROOT / "deploy/install", "RAN": tmp_path / "ran"}
        env["stock"] = hashlib.md5(STOCK.encode()).hexdigest()
        command = [shutil.which("bash"), "-c", SERVER, "install", *arguments]
        ran = subprocess.run(command, env=env, cwd=server, input=answer, capture_output=True, text=True)
        assert not env["RAN"].exists(), env["RAN"].read_text()
        after = {path.name: path.read_text() for path in server.iterdir()}
        ran.written = dict(after.items() - before.items())
        return ran

    return run


@pytest.mark.parametrize(
    "name",
    [
        *("", "uno", "localhost", OWN, "2001:db8::1", f"https://{DOMAIN}", f"{DOMAIN}/uno", f"{DOMAIN}:8443"),
        *("*.club.test", "uno..test", "uno-.club.test", "우노.test", "é.test", "a b.test", f"{DOMAIN}\n}}"),
        f"{'a' * 64}.test",
    ],
)
def test_what_is_not_a_domain_is_refused(install, name):
    ran = install(name)

    assert (ran.returncode, ran.written) == (1, {})
    assert "is not a domain" in ran.stderr


@pytest.mark.parametrize("arguments", [(), ("--help",), (DOMAIN, "more")])
def test_it_takes_one_domain(install, arguments):
    assert install(*arguments).stderr.startswith("Usage: deploy/install DOMAIN")


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"SYSTEM": "ID=debian\nVERSION_ID=11"}, "this server has debian 11"),
        ({"SYSTEM": "ID=ubuntu\nVERSION_ID=22.04"}, "this server has ubuntu 22.04"),
        ({"SYSTEM": "ID=arch"}, "this server has arch"),
        ({"uid": "1000"}, "This needs root"),
        ({"systemd": "false"}, "This needs systemd"),
        ({"free": "999"}, "1000 MB of free disk"),
        ({"PROGRAM": "a checkout"}, "holds something else"),
        ({"account": "uno:x:1000:1000::/home/uno:/bin/bash"}, "another of that name"),
        ({"SETTINGS": f"{SETTINGS}DATABASE_URL=postgres://uno@db/uno"}, "sets DATABASE_URL"),
        ({"SETTINGS": f"{SETTINGS}UNO_DATA_DIR=/srv/uno"}, "sets UNO_DATA_DIR"),
        ({"SETTINGS": "UNO_PUBLIC_URL=https://old.club.test"}, 'site is at "https://old.club.test"'),
        ({"busy": "80", "by": '"nginx",pid=7'}, "port 80, which nginx is using"),
        ({"busy": "443", "by": '"caddy",pid=710'}, "port 443, which caddy is using"),
        ({"busy": "8001", "by": '"python3",pid=7'}, "port 8001, which python3 is using"),
        ({"CADDYFILE": BLOG}, IMPORT),
        ({"CADDYFILE": f"{BLOG}# {IMPORT}"}, IMPORT),
        ({"CADDYFILE": BLOG.replace("blog", "uno")}, f"has another site at {DOMAIN}"),
        ({"CADDYFILE": BY_HAND + IMPORT}, f"has another site at {DOMAIN}"),
        ({"CADDYFILE": BLOG + IMPORT, "adapts": "false"}, "Caddy cannot read"),
        ({"adapts": "true"}, "Caddy is installed, but"),
        ({"firewall": f"{CLOSED}8443/tcp ALLOW IN"}, "ufw allow 80,443/tcp"),
        ({"CADDYFILE": BY_HAND.replace(DOMAIN, f"old.{DOMAIN}")}, IMPORT),
        ({"a": ""}, "has no address yet"),
        ({"a": OTHER}, f"points to {OTHER}"),
        ({"a": f"{OWN}\n{OTHER}"}, f"points to {OTHER}"),
        ({"aaaa": "2001:db8::9"}, "points to 2001:db8::9"),
        ({"a": OTHER, "busy": "80", "by": '"caddy",pid=71'}, f"points to {OTHER}"),
    ],
)
def test_a_refusal_names_what_is_wrong_and_changes_nothing(install, facts, reason):
    ran = install(DOMAIN, **facts)

    assert (ran.returncode, ran.stdout, ran.written) == (1, "", {})
    assert reason in ran.stderr
    assert ran.stderr.endswith("Nothing was changed.\n")


@pytest.mark.parametrize(
    "facts",
    [
        {"SYSTEM": "ID=debian\nVERSION_ID=13"},
        {"SYSTEM": "ID=ubuntu\nVERSION_ID=24.04"},
        {"SYSTEM": "ID=ubuntu\nVERSION_ID=26.04"},
        {"firewall": "Status: inactive"},
        {"firewall": f"{CLOSED}80,443/tcp ALLOW IN"},
        {"CADDYFILE": f"blog.club.test {{\n\tredir /uno https://{DOMAIN}\n}}\n{IMPORT}", "adapts": "true"},
        {"own": "10.0.0.5", "a": OTHER, "forwarded": OTHER},
        {"own": "10.0.0.5", "a": OTHER, "busy": "80", "by": '"caddy",pid=71'},
        {"SETTINGS": f'#DATABASE_URL=postgres://\nUNO_PUBLIC_URL="https://{DOMAIN}/"', "a": OTHER},
    ],
)
def test_a_server_that_will_do_passes(install, facts):
    ran = install(DOMAIN.upper(), **facts)

    assert "Passed" in ran.stdout, ran.stderr


@pytest.mark.parametrize(("answer", "private"), [("", "false"), ("n\n", "false"), ("ㅛ\nYes\n", "true")])
def test_the_settings_are_the_example_with_the_domain_and_the_answer(install, answer, private):
    written = install(DOMAIN, answer=answer, next="write_settings").written["SETTINGS"].splitlines()

    assert {SETTINGS.strip(), f"UNO_PRIVATE={private}", "UNO_BACKUP_DIR=/var/backups/together-uno"} < {
        *written
    }


def test_it_says_when_the_servers_own_name_hides_the_record(install):
    assert "could not be checked" in install(DOMAIN, a="127.0.1.1", own="127.0.1.1").stdout


def test_an_upgrade_asks_nothing(install):
    assert "as it was" in install(DOMAIN, answer="y\n", SETTINGS=SETTINGS).stdout


@pytest.mark.parametrize(
    ("caddyfile", "written"),
    [
        (STOCK, {"CADDYFILE": IMPORT, "CADDY_SITE": BY_HAND}),
        (BLOG + IMPORT, {"CADDY_SITE": BY_HAND}),
        (BLOG + BY_HAND, {}),
    ],
)
def test_no_caddyfile_but_the_distributions_own_is_written_to(install, caddyfile, written):
    ran = install(DOMAIN, CADDYFILE=caddyfile, next="configure_caddy")

    assert (ran.returncode, ran.written) == (0, written)
