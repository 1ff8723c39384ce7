import asyncio
import json

import pytest

from config.traffic import page_queue, turning_away
from core import crowding


class Pages:
    """Requests that end when the test says so."""

    def __init__(self):
        self.started, self.may_end = [], asyncio.Event()
        self.bodies, self.lines, self.sent = [], {}, []
        self.gate = page_queue.PageQueue(self.application)

    async def application(self, scope, receive, send):
        self.started.append(scope["path"])
        self.bodies.append((await receive())["body"])
        await self.may_end.wait()
        if scope["path"] == "/broken/":
            raise RuntimeError("on purpose")

    async def send(self, event):
        self.sent.append(event)

    async def ask(self, *paths, session="mina", method="GET", **headers):
        requests = []
        headers |= {"cookie": f"sessionid={session}" if session else "", "host": "uno.test"}
        encoded = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
        for path in paths:
            self.lines[path] = line = asyncio.Queue()
            line.put_nowait({"type": "http.request", "body": path})
            scope = {"path": path, "method": method, "headers": encoded}
            requests.append(asyncio.create_task(self.gate(scope, line.get, self.send)))
        for _turn in range(50):
            await asyncio.sleep(0)
        return requests

    async def finish(self, requests):
        self.may_end.set()
        await asyncio.gather(*requests)

    @property
    def refusals(self):
        return [
            (
                start["status"],
                {name.decode(): value.decode() for name, value in start["headers"]},
                end["body"],
            )
            for start, end in zip(self.sent[::2], self.sent[1::2], strict=True)
        ]


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 60)
    return Pages()


async def test_pages_start_one_after_another_while_health_passes(pages):
    requests = await pages.ask("/a/", "/b/", "/healthz", "/c/")
    assert sorted(pages.started) == ["/a/", "/healthz"]
    await pages.finish(requests)
    assert pages.started[2:] == ["/b/", "/c/"]


async def test_a_request_that_outlasts_its_turn_lets_the_next_in_and_goes_on(pages, monkeypatch):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 0)
    requests = await pages.ask("/a/", "/b/")
    assert pages.started == ["/a/", "/b/"]
    assert not any(request.done() for request in requests)
    pages.may_end.set()
    await asyncio.gather(*requests)


async def test_a_request_that_is_cancelled_or_fails_gives_up_its_turn(pages):
    cancelled, *requests = await pages.ask("/a/", "/broken/", "/c/")
    cancelled.cancel()
    await pages.ask()
    assert pages.started == ["/a/", "/broken/"]
    pages.may_end.set()
    failure, answer = await asyncio.gather(*requests, return_exceptions=True)
    assert (failure.args, answer) == (("on purpose",), None)


async def test_one_clients_flood_lets_everyone_else_go_first_and_is_cut_short(pages):
    requests = await pages.ask(*["/gold/"] * 200)
    requests += await pages.ask("/a/", session="jun") + await pages.ask("/b/", session="ana")
    await pages.finish(requests)
    assert pages.started[:4] == ["/gold/", "/a/", "/b/", "/gold/"]
    assert pages.bodies == pages.started
    served = 1 + page_queue.WAITING_A_CLIENT
    assert (pages.started.count("/gold/"), len(pages.refusals)) == (served, 200 - served)


async def test_a_class_that_opens_one_link_from_one_address_is_not_taken_for_a_flood(pages):
    await pages.finish(await pages.ask(*["/accounts/login/"] * 100, session=""))
    assert (len(pages.started), pages.refusals) == (100, [])


async def test_one_address_cannot_fill_the_line_for_everyone(pages):
    requests = await pages.ask(*["/"] * 400, session="")
    await pages.finish(requests + await pages.ask("/gold/", "/rules/"))
    assert pages.started.count("/") == page_queue.WAITING_AN_ADDRESS and "/rules/" in pages.started


async def test_static_files_take_few_threads_and_do_not_wait_for_pages(pages, monkeypatch):
    requests = await pages.ask("/a/")
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 0)
    requests += await pages.ask(*["/static/a.js"] * 400, session="")
    assert pages.started.count("/static/a.js") == page_queue.PAGES_A_CLIENT
    await pages.finish(requests)
    assert pages.refusals == []


async def test_slow_requests_take_few_threads_for_one_client_and_one_for_health(pages, monkeypatch):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 0)
    requests = await pages.ask(*["/gold/", "/healthz"] * 50) + await pages.ask("/a/", session="jun")
    assert sorted(pages.started) == ["/a/", *["/gold/"] * page_queue.PAGES_A_CLIENT, "/healthz"]
    await pages.finish(requests)
    assert len(pages.started) == 101


async def test_a_page_whose_asker_has_gone_is_never_made_and_leaves_nothing_behind(pages):
    requests = await pages.ask("/a/", "/gone/", "/cancelled/", "/c/")
    pages.lines["/gone/"].put_nowait({"type": "http.disconnect"})
    requests.pop(2).cancel()
    await pages.ask()
    await pages.finish(requests)
    assert pages.started == ["/a/", "/c/"]
    line = pages.gate._pages
    assert not any([*line._waiting, line._held, line._working, *line._in_line, line._holder])


async def test_seated_people_go_first_and_newcomers_last(pages):
    requests = await pages.ask("/first/", session="first") + await pages.ask("/newcomer/", session="")
    requests += await pages.ask("/gold/", session="ana") + await pages.ask(
        "/play/", session="jun", method="POST"
    )
    await pages.finish(requests + await pages.ask("/matches/7/"))
    assert pages.started == ["/first/", "/matches/7/", "/play/", "/gold/", "/newcomer/"]


async def test_no_stream_of_seated_people_keeps_a_newcomer_out_for_good(pages):
    requests = []
    for number in range(30):
        requests += await pages.ask("/matches/7/", session=f"seated{number}")
    await pages.finish(requests + await pages.ask("/newcomer/", session=""))
    assert pages.started.index("/newcomer/") < 15


async def test_a_log_in_that_waits_for_the_hasher_holds_up_no_page(pages):
    requests = await pages.ask("/accounts/login/", method="POST", session="") + await pages.ask("/a/")
    assert pages.started == ["/accounts/login/", "/a/"]
    await pages.finish(requests)


@pytest.mark.parametrize("bound", ["WAITING", "WAIT_SECONDS"])
async def test_a_page_that_cannot_be_served_soon_says_so_and_comes_back_by_itself(pages, monkeypatch, bound):
    requests = await pages.ask("/first/", session="first")
    monkeypatch.setattr(page_queue, bound, 0)
    await asyncio.gather(*await pages.ask("/gold/", accept_language="ko"))
    ((status, headers, body),) = pages.refusals
    assert status == 503 and headers["Refresh"] == headers["Retry-After"] in "345678"
    assert "사람이 꽉 찼어요" in body.decode()

    for path, method in (("/matches/7/", "GET"), ("/play/", "POST"), ("/api/me/", "GET")):
        requests += await pages.ask(path, method=method, session=path)
    await pages.finish(requests)
    assert (len(pages.refusals), pages.started) == (1, ["/first/", "/matches/7/", "/play/", "/api/me/"])


@pytest.mark.parametrize(
    ("came_from", "back_to"),
    [
        ("http://uno.test/rooms/ABC/", "/rooms/ABC/"),
        ("http://uno.test//other.test/", "/other.test/"),
        ("http://other.test/rooms/", "/"),
        ("http://[", "/"),
    ],
)
async def test_a_form_that_is_turned_away_leads_back_to_its_own_page(pages, monkeypatch, came_from, back_to):
    monkeypatch.setattr(page_queue, "PATIENT_WAITING", 0)
    await asyncio.gather(*await pages.ask("/play/", method="POST", referer=came_from))
    ((_status, headers, body),) = pages.refusals
    assert headers["Refresh"].endswith(f"; url={back_to}") and b"nothing has changed" in body


async def test_the_larger_the_crowd_the_longer_some_of_it_is_asked_to_stay_away(pages, monkeypatch, clock):
    monkeypatch.setattr(page_queue, "WAITING", 0)
    await asyncio.gather(*await pages.ask(*["/"] * 500))
    clock.advance(turning_away.LATELY_SECONDS + 1)
    await asyncio.gather(*await pages.ask(*["/"] * 9))
    seconds = [int(headers["Retry-After"]) for _status, headers, _body in pages.refusals]
    assert min(seconds) >= 3 and 20 < max(seconds) <= 30 and max(seconds[500:]) <= 8


async def test_a_program_is_turned_away_in_json(pages, monkeypatch):
    monkeypatch.setattr(page_queue, "WAITING", 0)
    await asyncio.gather(*await pages.ask("/api/rankings/", session=""))
    assert "busy" in json.loads(pages.refusals[0][2]).values()


async def test_a_table_that_waited_long_for_its_page_tells_the_clocks_to_wait_too(pages, clock):
    requests = await pages.ask("/first/", session="first") + await pages.ask("/matches/7/")
    clock.advance(page_queue.SEATED_WAIT_SECONDS + 1)
    await pages.finish(requests)
    crowding.share()
    assert crowding.last_seen("shut_out") == clock.wall() * 1000
