"""People on a site's real processes."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import Cookie

import pytest

from bench.harness.visitor import Visitor, play_out
from deploy.stack import missing_programs

needs_services = pytest.mark.skipif(
    bool(missing_programs()),
    reason="needs PostgreSQL, Redis and nginx: apt install postgresql redis-server nginx",
)


def needs(*programs):
    return pytest.mark.skipif(bool(missing_programs(programs)), reason=f"needs {' and '.join(programs)}")


class Member(Visitor):
    def __init__(self, url, name, session):
        super().__init__(url)
        self.name, self.session = name, session
        plain = dict.fromkeys(("port", "expires", "comment", "comment_url"))
        flags = dict.fromkeys(("port_specified", "domain_specified", "domain_initial_dot", "secure"), False)
        place = {"domain": "127.0.0.1", "path": "/", "path_specified": True, "discard": True, "rest": {}}
        self.cookies.set_cookie(Cookie(0, "sessionid", session, **plain, **flags, **place))

    def at(self, url):
        return Member(url, self.name, self.session)


def members(site, count):
    """They take turns among the web processes, and go to each directly."""
    names, webs = [f"player{number}" for number in range(count)], site.role("web")
    return [
        Member(webs[number % len(webs)].url, name, session)
        for number, (name, session) in enumerate(zip(names, site.enrol(names), strict=True))
    ]


def duel(site, first, second, seconds_left=None):
    return site.call("tests.processes.inside.duel", first.name, second.name, seconds_left)


def queue_up(*people):
    for person in people:
        person.post("/play/", mode="duel")
    (match_id,) = {person.wait_for_match() for person in people}
    return match_id


def play_together(match_id, *people):
    """Returns the last state that each saw."""

    def play(person):
        with person.match_socket(match_id) as link:
            return play_out(link)

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(play, people))


def hear(link, wanted, seconds=30):
    """The first message that contains `wanted`."""
    end = time.monotonic() + seconds
    while wanted not in (text := link.recv(end - time.monotonic())):
        pass
    return text


def state_of(person, match_id):
    with person.match_socket(match_id) as link:
        return json.loads(link.recv(30))


def gold_after(state):
    own = state["result"][state["you"]]
    return 500 - 18 + own["score"] + own["bonus"]


def gold_from_play(person):
    """Their balance, less what today's missions have paid, which follows a match by up to a second."""

    def missions_paid():
        return sum(each["paid"] for each in json.loads(person.get("/api/missions/").text)["missions"])

    while True:
        paid, gold = missions_paid(), person.me()["gold"]
        if paid == missions_paid():
            return gold - 18 * paid
