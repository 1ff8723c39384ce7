"""The evening's people must ask of the site just what Chromium asks, or its figures mean nothing."""

import asyncio
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from bench.evening import link, seat
from bench.evening import page as modelled
from bench.evening.person import Habits, Person
from bench.evening.tally import Tally, kind_of
from bench.evening.web import Web
from bench.harness import table_page
from deploy.stack.sites import ROOT
from tests.browser import table


def in_chromium(new_page, site, sessions):
    pages, asked = [new_page(reduced_motion="reduce") for _ in sessions], [Counter(), Counter()]
    for page, session, counts in zip(pages, sessions, asked, strict=True):

        def note(method, url, counts=counts):
            address = urlsplit(url)._replace(scheme="", netloc="").geturl()
            if not address.startswith("/static/"):
                counts[kind_of(method, address)] += 1

        page.on("request", lambda request, note=note: note(request.method, request.url))
        page.on("websocket", lambda socket, note=note: note("SOCKET", socket.url))
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.goto("/")
    for page in pages:
        with page.expect_navigation():
            page.click("button[value=duel]")
    for page in pages:
        table_page.wait_for_table(page)
    table.play_to_the_end(*pages)
    for page, session in zip(pages, sessions, strict=True):
        page.wait_for_selector("html[data-link=up]")
        with page.expect_request("**/gold/badge/"):
            apart(claim_gift(site, session))
        # Requests that the same news set off are reported by now.
        page.evaluate("new Promise(requestAnimationFrame)")
    return asked


async def in_the_evening(site, sessions):
    tallies, hasty = [Tally(), Tally()], Habits("duel", look=(0, 0), think=(0, 0), read=(60, 60))
    people = [
        Person(Web(site.port, each), tally, hasty) for each, tally in zip(sessions, tallies, strict=True)
    ]
    running = []
    for person in people:
        running.append(asyncio.create_task(person.run()))
        await until(lambda each=person: each.matches or (each.page and each.page.is_the_queue))
    for person, session, tally in zip(people, sessions, tallies, strict=True):
        await until(lambda each=person: each.matches and not each.seat and each.page.links[0].up)
        await claim_gift(site, session)
        await until(lambda each=tally: each.requests["GET /gold/badge/"])
    return [tally.requests for tally in tallies]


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
    real = in_chromium(new_page, site, sessions[:2])
    assert apart(in_the_evening(site, sessions[2:])) == real
    assert real[0]["SOCKET /ws/site/?news&queue"] == real[1]["SOCKET /ws/matches/N/?near&edition&news"] == 1


@pytest.mark.parametrize(
    ("script", "name", "seconds"),
    [
        ("link.js", "FIRST_RETRY_MS", link.FIRST_RETRY_SECONDS),
        ("link.js", "LONGEST_RETRY_MS", link.Timing().longest_retry),
        ("link.js", "LONGEST_CROWDED_RETRY_MS", link.LONGEST_CROWDED_RETRY_SECONDS),
        ("link.js", "CONNECT_MS", link.CONNECT_SECONDS),
        ("link.js", "LONGEST_CONNECT_MS", link.LONGEST_CONNECT_SECONDS),
        ("link.js", "quietMs", link.Timing().quiet),
        ("link.js", "answerMs", link.Timing().answer),
        ("link.js", "CATCH_UP_MS", modelled.CATCH_UP_SECONDS),
        ("rooms-queue.js", "PING_MS", modelled.QUEUE_PING_SECONDS),
        ("table/main.js", "LAST_MOMENT_MS", seat.LAST_MOMENT_SECONDS),
    ],
)
def test_they_have_the_patience_of_the_pages(script, name, seconds):
    written = re.search(rf"\b{name} = (\d+)", (ROOT / "static/js" / script).read_text())
    assert int(written[1]) == round(seconds * 1000)
