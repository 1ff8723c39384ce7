"""The other decks on the shared screen. A paused table stands still, so each step is handed to the page."""

import re

import pytest
from playwright.sync_api import expect

from gameplay.table.pictures import picture_id
from tests.browser.test_game_night import TV_SIZES, assert_it_all_fits, open_as_a_visitor, order

# Whatever the server says after the pause would undo a step.
NOTE_THE_PAUSE = """addEventListener("uno:table", (event) => {
  if (window.glance && !event.detail.handed) event.stopPropagation();
  else if (event.detail.paused) window.glance = event.detail;
}, true);
addEventListener("uno:scene", (event) => window.glance && event.stopPropagation(), true)"""
STEP = """(changes) => {
  const detail = { ...glance, version: glance.version + 1, paused: false, handed: true, ...changes };
  document.body.dispatchEvent(new CustomEvent("uno:table", { detail }));
}"""
NOTE_COUNTS = """(seat) => {
  window.counts = [];
  const note = () => seat.matches(".out") || counts.push(seat.querySelector(".count").textContent);
  new MutationObserver(note).observe(seat, { childList: true, subtree: true });
}"""


@pytest.fixture
def watch(new_page):
    def paused_table(deck, seats):
        host, tv = new_page(), new_page(TV_SIZES[0])
        link = open_as_a_visitor(host, "Mina")
        order(host, link, "settings", setting="deck", value=deck)
        for _ in range(seats - 1):
            order(host, link, "bots")
        tv.add_init_script(NOTE_THE_PAUSE)
        tv.goto(f"{link}tv/")
        host.reload()
        order(host, link, "start", terms=host.get_attribute("#room-go", "value"))
        host.wait_for_selector("#game")
        order(host, link, "pause")
        tv.wait_for_function("() => window.glance")
        return tv

    return paused_table


def test_ten_hands_of_backs_fit_and_a_flip_darkens_the_room(watch):
    tv = watch("flip", 10)
    expect(tv.locator(".large .hand-backs:has(.card)")).to_have_count(10)
    backs = [[picture_id("red-1", None)] * 30] * 10
    tv.evaluate(STEP, {"side": "dark", "color": "teal", "backs": backs, "events": [{"kind": "flipped"}]})
    tv.wait_for_function(
        "() => getComputedStyle(document.getElementById('screen'), '::before').opacity === '1'"
    )
    expect(tv.locator(".large")).to_have_css("--suit", "#2fe3d6")
    assert_it_all_fits(tv)


def test_a_roulette_counts_up_card_by_card_before_its_knock_out_shows(watch):
    tv = watch("no_mercy", 3)
    victim = tv.locator(".large li").nth(1)
    expect(victim).to_have_attribute("style", re.compile("--full"))
    victim.evaluate(NOTE_COUNTS)
    pictures = [picture_id(card, None) for card in ("blue-1", "wild-draw10", "red-3")]
    events = [
        {"kind": "drew", "seat": 1, "pictures": pictures},
        {"kind": "knocked_out", "seat": 1, "count": 25},
    ]
    tv.evaluate(
        STEP, {"counts": [5, 0, 5], "places": [None, "3rd", None], "knocked_out": [1], "events": events}
    )
    tv.wait_for_function("() => counts.includes('24')")
    expect(victim.locator(".place")).to_have_text("3rd")
    assert [each for each in tv.evaluate("[...new Set(counts)]") if int(each) > 20] == ["22", "23", "24"]
