"""Large cards, and speech."""

import pytest
from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table
from tests.browser.pages import axe_findings

# A voice that never comes to the end of a line, as behind very quick bots.
SLOW_VOICE = """window.said = [];
  Object.assign(speechSynthesis, { speak: (line) => said.push(line), cancel() {} })"""
CARD_WIDTH = "() => parseInt(document.querySelector('#hand .card').style.width)"


@pytest.fixture(scope="module")
def scenes(site):
    return table.stage(site, "challenge", "fitting-draw")


def switch(page, name):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("switch", name=name).click()
    page.keyboard.press("Escape")


def test_large_cards_are_fetched_when_asked_for_and_remembered(new_page, site, scenes):
    page, fetched = new_page({"width": 360, "height": 640}, reduced_motion="reduce"), []
    page.on("request", lambda request: fetched.append(request.url))
    usual = table_page.open_scene(page, site, scenes["challenge"]).evaluate(CARD_WIDTH)
    assert not [url for url in fetched if "large" in url or "speech" in url]
    switch(page, "Large, clear cards")
    page.reload()
    page.wait_for_function(f"() => ({CARD_WIDTH})() > {usual * 1.3}")
    assert (axe_findings(page), table.faults_on(page, [(1280, 800), (640, 360), (360, 640)])) == ([], [])
    switch(page, "Large, clear cards")
    page.wait_for_function(f"() => ({CARD_WIDTH})() === {usual}")


def test_speech_names_a_card_only_once_it_is_played(new_page, site, scenes):
    page = new_page(reduced_motion="reduce")
    page.add_init_script(SLOW_VOICE)
    table_page.open_scene(page, site, scenes["fitting-draw"])
    switch(page, "Speak turns and cards")
    page.wait_for_function("() => said.length")
    page.evaluate("said[0].onend()")
    page.locator("#deck").click()
    expect(page.locator("#keep")).to_be_visible()
    drawn = page.locator("#hand [data-playable]")
    card = drawn.get_attribute("aria-label")
    expect(page.locator("#news")).to_contain_text(card)
    assert page.evaluate("said.map((line) => [line.text, line.lang])") == [["Your turn", "en"]]
    drawn.click()
    page.wait_for_function("() => said.length > 1")
    assert page.evaluate("said[1].text").startswith(f"You played {card}.")
