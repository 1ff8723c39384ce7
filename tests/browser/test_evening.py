"""The evening's people must ask of the site just what Chromium asks, or its figures mean nothing."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import pytest

from bench.evening import document, forms, link, room, seat
from bench.evening.page import QUEUE_PING_SECONDS
from bench.evening.person import RETRY_SECONDS, Habits, Person
from bench.evening.tally import Tally
from bench.evening.web import Web
from bench.harness import table_page
from deploy.stack.sites import ROOT
from tests.browser import table

BOOST_CHOICE = "/gold/boost/"


def in_chromium(new_page, site, sessions):
    pages, tallies = [new_page(reduced_motion="reduce") for _ in sessions], [Tally(), Tally()]
    for page, session, tally in zip(pages, sessions, tallies, strict=True):
        note_requests(page, tally)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.goto("/")
        page.wait_for_selector("html[data-link=up]")
    for page, screen in zip(pages, ["#gathering", "#game"], strict=True):
        with page.expect_request("**/play/") as posted:
            page.click("button[value=duel]")
        page.wait_for_selector(screen)
    for page in pages:
        table_page.wait_for_table(page)
    table.play_to_the_end(*pages)
    for page, session in zip(pages, sessions, strict=True):
        page.wait_for_selector(".over-table")
        with page.expect_request(f"**{BOOST_CHOICE}*"):
            apart(claim_gift(site, session))
        # Requests that the same news set off are reported by now.
        page.evaluate("new Promise(requestAnimationFrame)")
    return [tally.requests for tally in tallies], posted.value.post_data


def note_requests(page, tally):
    def note(method, url, headers=()):
        address = urlsplit(url)._replace(scheme="", netloc="").geturl()
        if not address.startswith("/static/"):
            tally.asked(method, address, headers)

    def note_socket(socket):
        note("SOCKET", socket.url)
        socket.on("framesent", lambda text: '"follow"' in text and tally.followed(json.loads(text)["feeds"]))

    # Playwright leaves a script's headers out of a request that was redirected.
    page.on("request", lambda each: note(each.method, each.url, (each.redirected_from or each).headers))
    page.on("websocket", note_socket)


async def in_the_evening(site, sessions):
    tallies, hasty = [Tally(), Tally()], Habits("duel", look=(60, 60), think=(0, 0), read=(60, 60))
    people = [
        Person(Web(site.port, each), tally, hasty) for each, tally in zip(sessions, tallies, strict=True)
    ]
    running = [asyncio.create_task(person.run()) for person in people]
    await until(lambda: all(each.page and each.page.document.link.up for each in people))
    for person in people:
        form = forms.submitted(person.page.html, "/play/", mode="duel")
        person.page.leave_for("/play/", form)
        await until(lambda each=person: each.matches or each.page.is_the_queue)
    for person, session, tally in zip(people, sessions, tallies, strict=True):
        await until(lambda each=person: each.page.is_over_the_table)
        before = tally.requests[f"GET {BOOST_CHOICE}"]
        await claim_gift(site, session)
        await until(lambda each=tally, before=before: each.requests[f"GET {BOOST_CHOICE}"] > before)
    assert not any(task.done() for task in running)
    return [tally.requests for tally in tallies], form


def without_the_token(form):
    return sorted(field for field in parse_qsl(form) if field[0] != "csrfmiddlewaretoken")


async def claim_gift(site, session):
    web = Web(site.port, session)
    await web.ask("POST", "/gold/gift/")
    web.close()


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.05)


def apart(work):
    """Playwright's loop has this thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def test_two_people_who_queue_play_and_read_the_result_ask_the_same_as_chromium(new_page, site, short_hands):
    sessions = site.enrol([f"evening{number}" for number in range(4)])
    real, real_form = in_chromium(new_page, site, sessions[:2])
    modelled, form = apart(in_the_evening(site, sessions[2:]))
    assert list(map(dict, modelled)) == list(map(dict, real))
    assert without_the_token(form) == without_the_token(real_form)
    for asked in real:
        assert asked["SOCKET /ws/site/?edition&news&deal"] == asked["FOLLOW match"] == 1
        assert asked["GET /matches/N/ as a screen over the table"] == 1


@pytest.mark.parametrize(
    ("script", "name", "seconds"),
    [
        ("link.js", "FIRST_RETRY_MS", link.FIRST_RETRY_SECONDS),
        ("link.js", "LONGEST_CROWDED_RETRY_MS", link.LONGEST_CROWDED_RETRY_SECONDS),
        ("link.js", "CONNECT_MS", link.CONNECT_SECONDS),
        ("link.js", "LONGEST_CONNECT_MS", link.LONGEST_CONNECT_SECONDS),
        ("socket.js", "WATCHED", link.WATCHED),
        ("socket.js", "IN_BACKGROUND", link.IN_BACKGROUND),
        ("socket.js", "CATCH_UP_MS", document.CATCH_UP_SECONDS),
        ("screens.js", "RETRY_MS", RETRY_SECONDS),
        ("rooms.js", "REPORT_MS", room.REPORT_SECONDS),
        ("rooms-queue.js", "PING_MS", QUEUE_PING_SECONDS),
        ("table/main.js", "LAST_MOMENT_MS", seat.LAST_MOMENT_SECONDS),
    ],
)
def test_they_have_the_patience_of_the_pages(script, name, seconds):
    written = re.search(rf"\b{name} = (.*);", (ROOT / "static/js" / script).read_text())
    expected = seconds if isinstance(seconds, tuple) else [seconds]
    assert [int(ms) / 1000 for ms in re.findall(r"\d+", written[1])] == list(expected)
