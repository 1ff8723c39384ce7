"""The document's socket, with a clock that the test moves and sockets that the test answers."""

import pytest
from playwright.sync_api import expect

PING = '{"do":"ping"}'
REFUSAL = '<div hx-swap-oob="beforeend:#toasts"><p class="toast" data-reason="too_many">No.</p></div>'

# Like a socket whose peer has vanished, this one never reports the end of its own close().
SCRIPTED_SOCKETS = """
window.sockets = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 0;
  sent = [];
  constructor(url) { this.url = url; sockets.push(this); }
  send(text) { this.sent.push(text); }
  close() { this.readyState = 2; }
  accept() { this.readyState = 1; this.onopen({}); this.say("<!-- pong -->"); this.sent = []; }
  say(data) { this.onmessage?.({data}); }
  drop(code) { this.readyState = 3; this.onclose({code}); }
};
"""
WATCHED_SCREEN = """async () => {
  window.socket = await import(document.querySelector("[rel=modulepreload][href*='/socket.']").href);
  document.documentElement.dataset.document = "test";
  document.querySelector("main").innerHTML = '<div id="live" data-feed="test=1"></div>';
  window.events = [];
  for (const name of ["uno:link-up", "uno:link-down"]) addEventListener(name, () => events.push(name));
  socket.followScreen();
  sockets[0].accept();
}"""


@pytest.fixture
def page(new_page):
    page = new_page()
    page.add_init_script(SCRIPTED_SOCKETS)
    page.clock.install(time=0)
    page.goto("/accounts/login/")
    page.clock.pause_at(3600)
    page.evaluate(WATCHED_SCREEN)
    return page


def sockets_opened(page):
    return page.evaluate("sockets.length")


def test_a_silent_link_is_pinged_and_then_replaced(page):
    page.clock.run_for(4000)
    assert page.evaluate("sockets[0].sent") == [PING]
    page.evaluate("sockets[0].say('<!-- anything -->')")
    page.clock.run_for(5999)
    assert page.get_attribute("html", "data-link") == "up"

    page.clock.run_for(250)
    assert page.get_attribute("html", "data-link") == "down"
    expect(page.locator("#link-banner")).to_contain_text("Connection lost")
    assert page.locator("#link-banner").bounding_box()["height"] <= page.locator("header").bounding_box()["y"]

    page.evaluate("sockets[1].accept()")
    expect(page.locator("#link-banner")).to_contain_text("back")
    assert page.evaluate("events") == ["uno:link-up", "uno:link-down", "uno:link-up"]
    page.clock.run_for(2000)
    expect(page.locator("#link-banner")).to_be_hidden()


@pytest.mark.parametrize("pong", ["<!-- pong -->", '<div id="pong" hx-swap-oob="true" data-now="0"></div>'])
def test_patience_follows_the_round_trip_up_and_down(page, pong):
    page.evaluate("live.insertAdjacentHTML('beforeend', '<div id=pong></div>')")

    def answer_after(*round_trips):
        for ms in round_trips:
            page.clock.run_for(4000 + ms)
            page.evaluate("(pong) => sockets[0].say(pong)", pong)

    answer_after(1500, *[2500] * 7, 5000)
    assert (sockets_opened(page), page.evaluate("events")) == (1, ["uno:link-up"])
    answer_after(*[50] * 4)
    page.clock.run_for(6000)
    assert page.get_attribute("html", "data-link") == "down"


def test_a_slow_link_is_given_time_to_open(page):
    page.clock.run_for(4000 + 1900)
    page.evaluate("sockets[0].say('<!-- pong -->'); sockets[0].drop(1006)")
    page.clock.run_for(8000)
    assert page.evaluate("sockets.map((socket) => socket.readyState)") == [2, 0]


def test_a_click_made_while_down_is_never_sent(page):
    assert page.evaluate("sockets[0].drop(1006); socket.send({do: 'draw'})") is False
    page.clock.run_for(200)
    page.evaluate("sockets[1].readyState = 1; sockets[1].onopen({}); sockets[1].say('')")
    assert page.evaluate("sockets.flatMap((socket) => socket.sent)") == [PING]
    assert page.evaluate("socket.send({do: 'draw'})")
    assert page.evaluate("JSON.parse(sockets[1].sent[1]).do") == "draw"


def test_retries_never_wait_long_and_skip_the_wait_when_the_network_returns(page):
    for attempt, code in enumerate([1006, 1000, 1001, 1011] * 2, start=1):
        page.evaluate("(code) => sockets.at(-1).drop(code)", code)
        page.clock.run_for(1500)
        assert sockets_opened(page) == attempt + 1
    page.evaluate("sockets.at(-1).drop(1006); dispatchEvent(new Event('online'))")
    page.evaluate("sockets.at(-1).drop(1006); document.dispatchEvent(new Event('visibilitychange'))")
    assert sockets_opened(page) == 11


def test_a_crowded_site_is_asked_less_and_less_often_until_it_answers(page):
    page.evaluate("Math.random = () => 1")
    for attempt, wait in enumerate([1000, 2000, 4000, 8000, 8000], start=1):
        page.evaluate("sockets.at(-1).drop(4503)")
        page.clock.run_for(wait - 1)
        assert sockets_opened(page) == attempt
        page.clock.run_for(1)
    page.evaluate("sockets.at(-1).accept(); sockets.at(-1).drop(1006)")
    page.clock.run_for(200)
    assert sockets_opened(page) == 7


def test_a_page_that_has_posted_a_form_holds_its_news_back(page):
    page.evaluate("""() => {
      document.body.addEventListener("uno:gold", () => events.push("gold"));
      live.insertAdjacentHTML("afterend", "<form id=going method=post></form>");
      sockets[0].say('{"event": "gold"}');
      going.dispatchEvent(new Event("submit", {bubbles: true}));
      sockets[0].say('{"event": "gold"}');
    }""")
    assert page.evaluate("events").count("gold") == 1
    page.clock.run_for(30_000)
    assert page.evaluate("events").count("gold") == 2


def test_a_refusal_is_shown_once_and_a_final_one_stops_the_link(page):
    for _ in range(2):
        page.evaluate("(html) => sockets[0].say(html)", REFUSAL)
    expect(page.locator("#toasts [data-reason=too_many]")).to_have_count(1)
    page.evaluate("sockets[0].drop(4429); dispatchEvent(new Event('online'))")
    page.clock.run_for(20_000)
    assert sockets_opened(page) == 1
    expect(page.locator("#link-banner")).to_contain_text("Reload")
    expect(page.locator("#toasts")).to_be_empty()


def test_a_refusal_reaches_someone_who_has_a_dialog_open(page):
    page.evaluate("document.body.appendChild(document.createElement('dialog')).showModal()")
    page.evaluate("(html) => sockets[0].say(html)", REFUSAL)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text("No.")


def test_what_was_sent_for_one_screen_never_lands_on_the_next(page):
    news = '<div id="live" hx-swap-oob="innerHTML">{}</div>'.format
    page.evaluate("live.dataset.feed = 'test=2'; socket.followScreen()")
    asked = page.evaluate("JSON.parse(sockets[0].sent[0])")
    assert (asked["do"], asked["feeds"]) == ("follow", {"test": "2"})
    page.evaluate("(html) => sockets[0].say(html)", news("stale"))
    assert page.inner_text("#live") == ""
    page.evaluate("(screen) => sockets[0].say(JSON.stringify({event: 'following', screen}))", asked["screen"])
    page.evaluate("(html) => sockets[0].say(html)", news("fresh"))
    assert (page.inner_text("#live"), sockets_opened(page)) == ("fresh", 1)


def test_a_link_that_died_unnoticed_is_replaced_soon_after_a_change_of_screen(page):
    page.evaluate("live.dataset.feed = 'test=2'; socket.followScreen()")
    page.clock.run_for(2200)
    assert "test=2" in page.evaluate("sockets[1].url")
