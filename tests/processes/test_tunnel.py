"""The recipe for a computer at home, as the guide gives it, behind a stand-in for the tunnel."""

import json
import re
from contextlib import closing

import pytest

from bench.harness.visitor import PASSWORD
from deploy.stack import Embedded, free_port
from deploy.stack.sites import ROOT
from tests.processes.test_behind_https import Browserless
from tests.stand_in_proxy import PLAYER, StandInProxy

pytestmark = pytest.mark.processes

RECIPE = (ROOT / "templates/guides/tunnel.code").read_text()


def state_where(link, holds):
    while (state := json.loads(link.recv(30)))["type"] != "state" or not holds(state):
        pass
    return state


def test_the_manual_and_the_sites_guide_give_one_recipe(client):
    assert RECIPE in (ROOT / "docs/operators/online.md").read_text()
    assert RECIPE in client.get("/guides/online/").text


def test_an_operator_arrives_logs_in_and_plays_and_the_doctor_agrees(
    new_folder, authority, trusted, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    with closing(StandInProxy(port := free_port(), authority.issue_cert("localhost"))) as tunnel:
        url, folder = f"https://localhost:{tunnel.port}", new_folder()
        env = dict(re.findall(r"export (\w+)=(\S+)", RECIPE.replace("https://NAME.ts.net", url)))
        # With no programs, the doctor cannot ask this machine about its time.
        env |= {"UNO_PRIVATE": "true", "UNO_BOT_DELAY_SECONDS": "0", "PATH": str(folder)}
        with Embedded(folder, port=port, env=env) as site:
            path, _hash, token = site.manage("first_operator").strip().removeprefix(url).partition("#")
            Browserless(url).post(path, token=token, username="mina", password1=PASSWORD, password2=PASSWORD)
            mina = Browserless(url)
            mina.post("/accounts/login/", login="mina", password=PASSWORD)

            mina.post("/play/", mode="practice", clock="off")
            with mina.match_socket(mina.wait_for_match()) as link:
                turn = state_where(link, lambda state: state["turn"] == state["you"])
                link.send(json.dumps(turn["moves"][0] | {"decision": turn["decision"]}))
                after = state_where(link, lambda state: state["decision"] != turn["decision"])
            # With no clock, nothing but her move could have taken the match on.
            assert (turn["deadline"], after["version"] > turn["version"]) == (None, True)

            for findings in (site.manage("doctor"), mina.get("/admin/doctor/").text):
                assert "WebSockets get through." in findings and f"come from {PLAYER}." in findings
                assert "Wrong" not in findings
