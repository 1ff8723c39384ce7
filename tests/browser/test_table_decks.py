"""Flip, No Mercy and playing on, in a browser."""

import pytest
from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table
from tests.browser.pages import axe_findings

SMALL_PHONE = {"width": 360, "height": 640}
SCREENS = [(360, 640), (844, 390), (1280, 800)]
LOOKED_AT = ["flip-ten", "flip-uncovers-wild", "no-mercy-24", "knocked-out"]
LABELS = "(cards) => cards.map((card) => card.getAttribute('aria-label'))"

# What passes is noted as it comes.
NOTE = """(selector) => {
  window.noted = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap((each) => [...each.addedNodes]).filter((part) => part.matches?.(selector));
    if (added.length) noted.push(added.map((part) => part.getAttribute("aria-label") ?? part.textContent));
  }).observe(document.getElementById("game"), { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def scenes(site):
    return table.stage(site, *LOOKED_AT, "flip-coming", "roulette", "knock-out-coming", "play-on")


@pytest.fixture
def sit(new_page, site, scenes):
    def open_page(name, seat=0, **options):
        return table_page.open_scene(new_page(SMALL_PHONE, **options), site, scenes[name], seat)

    return open_page


def noted(page, count):
    page.wait_for_function("(count) => noted.flat().length >= count", arg=count)
    return page.evaluate("noted")


@pytest.mark.parametrize("name", LOOKED_AT)
def test_nothing_is_cut_covered_or_inaccessible(sit, name):
    page = sit(name, reduced_motion="reduce")
    assert axe_findings(page) == []
    assert table.faults_on(page, SCREENS) == []


def test_a_hand_too_large_for_its_seat_is_read_in_full_after_a_tap(sit):
    page = sit("flip-ten", reduced_motion="reduce")
    expect(page.locator("#backs-2 i:visible")).to_have_count(10)
    expect(page.locator("#backs-8 .by-color")).to_be_visible()
    table_page.tap(page, "#backs-8")
    expect(page.locator("#all-backs li", has_text="Wei").locator("i:visible")).to_have_count(19)
    assert axe_findings(page) == []


def test_a_flip_by_keyboard_keeps_no_card_and_brings_the_dark_colours(sit):
    page, rival = sit("flip-coming"), sit("flip-coming", 1, reduced_motion="reduce")
    page.keyboard.press("o")
    expect(page.locator("#announcer")).to_contain_text("Your backs, sorted: Pink 1, Teal 9, Wild")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#peek")).to_be_hidden()
    # A wild is on both sides of the rival's hand, but not of one card.
    rival.evaluate("() => { window.held = [...document.querySelectorAll('#hand button')]; }")
    page.keyboard.press("Enter")

    expect(rival.locator("#announcer")).to_contain_text("The dark side is up, with Teal 3 on top.")
    expect(rival.locator("#mood")).to_have_css("opacity", "1")
    assert rival.locator("#hand button").evaluate_all(LABELS) == ["Pink 4", "Orange 2", "Wild"]
    assert rival.evaluate("() => held.some((card) => card.isConnected)") is False
    table_page.tap(rival, "[data-card=wild]")
    expect(rival.locator("#pick-color .options button")).to_have_text(["Pink", "Teal", "Orange", "Purple"])
    rival.keyboard.press("3")
    expect(page.locator("#pile")).to_have_attribute("data-color", "orange")


def test_a_roulettes_cards_are_turned_one_by_one_for_the_other_seat_too(sit):
    page, rival = sit("roulette"), sit("roulette", 1)
    rival.evaluate(NOTE, "#roulette i")
    page.keyboard.press("3")
    assert noted(rival, 5) == [["Red 1"], ["Blue 7"], ["Wild Draw Six"], ["Red Skip"], ["Green 4"]]
    expect(rival.locator("#announcer")).to_contain_text("Red 1, Blue 7, Wild Draw Six, Red Skip, Green 4")


def test_a_knock_out_has_its_banner_and_leaves_nobody_to_swap_with_there(sit):
    page = sit("knock-out-coming", reduced_motion="reduce")
    page.evaluate(NOTE, "#banner .knock-out")
    table_page.tap(page, "[data-card=wild-draw10]")
    page.keyboard.press("1")
    assert noted(page, 1) == [["Knocked out!"]]
    expect(page.locator("#status-1 b")).to_have_text("3rd")
    expect(page.locator("#pick-target [data-target] bdi")).to_have_text(["Yuki"])


def test_someone_who_goes_out_can_chat_or_play_elsewhere(sit, site):
    page = sit("play-on", reduced_motion="reduce")
    table_page.tap(page, "[data-card=red-2]")
    expect(page.locator("#out")).to_contain_text("You took 1st place")
    expect(page.locator("#room-panel > [data-opens]")).to_be_visible()
    page.get_by_role("button", name="Play elsewhere").press("Enter")
    expect(page).to_have_url(f"{site.url}/")


def test_a_new_card_is_explained_once_on_a_device(new_page, site, scenes):
    page = new_page(SMALL_PHONE, reduced_motion="reduce")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    table_page.open_scene(page, site, scenes["flip-ten"])
    note = page.locator("#new-card")
    page.clock.run_for(500)
    expect(note).to_contain_text("Flip: Every card turns over")
    expect(note).to_have_css("pointer-events", "none")
    page.clock.run_for(7000)
    expect(note).to_contain_text("Draw One:")
    page.reload()
    table_page.wait_for_table(page)
    page.clock.run_for(500)
    expect(note).to_contain_text("Draw One:")
    assert "Flip:" not in page.locator("#announcer").text_content()
