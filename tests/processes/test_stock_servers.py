"""config.asgi:application is the whole web role under a server that knows nothing of us."""

import json
import re
import signal
import sys

import pytest
import redis
from websockets.exceptions import ConnectionClosed

from bench.harness.visitor import Visitor, play_out
from deploy.stack import Embedded, Process, Stack, free_port
from deploy.stack.sites import ROOT, STOCK_SERVERS
from tests.processes.people import duel, gold_after, gold_from_play, hear, members, needs_services, queue_up

pytestmark = [pytest.mark.processes, needs_services]


@pytest.fixture(scope="module", params=STOCK_SERVERS)
def site(request, new_stack_folder):
    settings = {"UNO_BOT_FILL_SECONDS": "0", "UNO_BOT_DELAY_SECONDS": "0"}
    with Stack(new_stack_folder(), web=1, workers=1, server=request.param, env=settings) as running:
        yield running
        # Uvicorn ends by raising the signal again.
        assert running.processes["web1"].stop() in (0, -signal.SIGTERM)
    assert "Traceback" not in running.processes["web1"].output()


@pytest.fixture(scope="module")
def crowd(site):
    return [person.at(site.url) for person in members(site, 6)]


def test_a_bot_moves_and_the_match_is_paid(site, crowd):
    person = crowd.pop()
    site.call("tests.processes.inside.shorten", match_id := queue_up(person))
    with person.match_socket(match_id) as link:
        last = play_out(link)
    assert [seat["bot"] for seat in last["seats"]].count(True) == 1
    assert gold_from_play(person) == gold_after(last)


def test_a_turn_times_out_and_a_socket_that_missed_it_catches_up(site, crowd):
    pair = crowd.pop(), crowd.pop()
    with pair[0].match_socket(duel(site, *pair, seconds_left=4)) as link:
        version = json.loads(link.recv(30))["version"]
        with redis.Redis.from_url(site.env["REDIS_URL"]) as broker:
            # From here on, nothing that the worker announces reaches the web process.
            broker.execute_command("ACL", "SETUSER", "default", "-publish")
            try:
                assert json.loads(hear(link, "timed_out"))["version"] == version + 1
            finally:
                broker.execute_command("ACL", "SETUSER", "default", "+publish")


def test_a_presence_is_renewed_while_a_socket_is_open(site, crowd):
    person = crowd.pop()
    with person.socket("/ws/site/") as link:
        link.send('{"do": "ping"}')
        link.recv(30)
        assert site.call("tests.processes.inside.presence_comes_back", person.name)


def test_logging_out_closes_a_socket_with_its_code(crowd):
    person = crowd.pop()
    with person.socket("/ws/site/") as link:
        link.send('{"do": "ping"}')
        link.recv(30)
        person.post("/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(link, "something that never comes", seconds=10)


def test_its_files_are_served_under_hashed_names(site):
    visitor = Visitor(site.url)
    files = re.findall(r'"(/static/[^"]+\.[0-9a-f]{12}\.[^"]+)"', visitor.get("/").text)
    assert files
    assert {visitor.get(path).status for path in files} == {200}


def test_without_redis_it_says_that_nothing_runs_the_clocks(new_folder):
    folder, port = new_folder(), free_port()
    command = [sys.executable, "-m", "uvicorn", "--port", str(port), "config.asgi:application"]
    server = Process(
        command, log=folder / "log", ready_line="Uvicorn running", env=Embedded(folder).env, cwd=ROOT
    )
    server.start()
    server.stop()
    assert "no bot will move" in server.output()
