"""The big moments, the last moves, and what the seats wear."""

import re

import pytest
from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table

# A moment passes, so each is noted as it comes. A tap is tried on it then, too.
NOTE_MOMENTS = """() => {
  window.moments = [];
  new MutationObserver((changes) => {
    for (const part of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      const title = part.querySelector?.("#banner strong, .finale strong, .slam p");
      if (!title) continue;
      const takesTaps = getComputedStyle(title).pointerEvents !== "none";
      moments.push([title.textContent, part.getAnimations({ subtree: true }).length > 0, takesTaps]);
    }
  }).observe(document.getElementById("game"), { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def scenes(site):
    return table.stage(site, "uno-coming", "draw-four-coming", "last-minute")


@pytest.fixture
def sit(new_page, site, scenes):
    def open_page(name, seat=0, **options):
        page = table_page.open_scene(new_page(**options), site, scenes[name], seat)
        page.evaluate(NOTE_MOMENTS)
        return page

    return open_page


def moments(page, count):
    """For each: its words, whether it moved, and whether it would take a tap."""
    page.wait_for_function("(count) => moments.length >= count", arg=count)
    return page.evaluate("moments")


def test_a_draw_four_and_its_verdict_stand_still_under_reduced_motion_and_can_be_read_back(sit):
    page, rival = sit("draw-four-coming", reduced_motion="reduce"), sit("draw-four-coming", 1)
    table_page.tap(rival, "[data-card=wild-draw4]")
    rival.click("#pick-color [data-color=blue]")
    moments(page, 1)
    rival.keyboard.press("l")
    table_page.tap(page, "#challenge")

    assert moments(page, 3) == [[words, False, False] for words in ("+4", "+6", "No bluff!")]
    assert page.locator("#effects > span, #effects > i").count() == 0
    expect(rival.locator("#recap li")).to_contain_text(["Mina challenged you", "You played Wild", "dealt"])

    page.reload()
    table_page.wait_for_table(page)
    table_page.tap(page, "#news")
    expect(page.locator("#recap li:visible")).to_have_text(
        [
            "You challenged Theo: no bluff. The hand held no Red. You drew 6 cards.",
            "Theo played Wild Draw Four and chose Blue.",
            "The cards are dealt.",
        ]
    )


def test_a_dressed_seat_says_its_emote_calls_uno_and_goes_out(sit):
    page, rival = sit("uno-coming"), sit("uno-coming", 1, reduced_motion="reduce")
    fetched = "performance.getEntriesByType('resource').map(({ name }) => name).join()"
    expect(page.locator("#seat-1 .backs i").first).to_have_css("background-image", re.compile("phoenix"))
    assert "emotes/" not in page.evaluate(fetched)
    rival.keyboard.press("e")
    rival.click("[data-emote=party_fire]")
    expect(page.locator(".bubble:has(img[src*=party_fire])")).to_have_text("On fire!")

    table_page.tap(rival, "#uno")
    table_page.tap(rival, "[data-card=red-1]")
    expect(page.locator("#game:has(.felt.tense) #seat-1.last-card")).to_be_visible()
    table_page.tap(page, "[data-card=red-2]")
    rival.wait_for_selector("[data-card=red-3][data-playable]")
    table_page.tap(rival, "[data-card=red-3]")

    assert moments(page, 2) == [["UNO!", True, False], ["Last card down!", True, False]]
    assert moments(rival, 2)[1][0] == "You win!"


def test_the_last_minute_is_told_and_a_touch_screen_lists_keys_only_once_one_is_pressed(sit):
    page = sit("last-minute", has_touch=True, is_mobile=True)
    expect(page.locator("#game.last-minute #announcer")).to_contain_text("Last minute!")
    page.tap("[data-opens=menu]")
    expect(page.locator("#fair-deal")).to_be_visible()
    expect(page.locator("#menu .keys")).to_be_hidden()
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    expect(page.locator("#menu .keys")).to_be_visible()
