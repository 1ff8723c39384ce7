"""A family's series, from the preset to the finish."""

from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up
from tests.browser.rooms import open_room, sit_down
from tests.rooms.pages import press


def test_a_family_starts_without_someone_and_ends_its_series_after_one_hand(new_page, short_hands):
    host, guest, late = (new_page(reduced_motion="reduce") for _ in range(3))
    sign_up(host)
    link = open_room(host)
    press(host, "Family")
    expect(host.locator("#preset-family")).to_have_attribute("aria-pressed", "true")
    host.get_by_text("Every rule and clock").click()
    host.locator("#set-target-1000").check()
    expect(host.locator(".terms")).to_contain_text("First to 1000")
    # Drawing until it fits can make one hand last for hundreds of turns.
    host.get_by_role("switch", name="Draw until it fits").uncheck()
    sit_down(guest, link, "Gran")
    sit_down(late, link, "Kid")
    expect(guest.locator("#room-presets")).not_to_contain_text("Draw until it fits")
    expect(guest.locator("#room-presets")).to_contain_text("A wild draw card cannot be challenged.")
    assert (axe_findings(host), scrolls_sideways(host)) == ([], False)
    press(guest, "I’m ready")
    expect(host.locator("#room-status")).to_have_text("Not ready yet: Kid.")
    press(host, "Start without them")

    for page in (host, guest):
        table_page.wait_for_table(page)
        expect(page.locator(".race")).to_have_text("Hand 1 · first to 1000")
    expect(late.get_by_text("You are watching")).to_be_visible()
    late.close()
    table_page.tap(host, "[data-opens=room-drawer]")
    host.once("dialog", lambda question: question.accept())
    press(host, "Make this the last hand")
    press(host, "Autopilot for Gran")
    host.keyboard.press("Escape")
    expect(guest.locator("#back")).to_be_visible()
    guest.close()
    table.play_to_the_end(host)
    expect(host.locator("h1")).to_contain_text("the series")
    expect(host.locator(".race-graph")).to_be_visible()


def test_a_scoreboard_takes_a_break_and_then_leads_to_the_next_hand(new_page, site):
    page = table_page.open_scene(new_page(), site, table.stage(site, "scoreboard")["scoreboard"])
    page.wait_for_selector("[data-link=up]")
    expect(page.locator("[data-earned]")).to_have_text("138")
    press(page, "Pause")
    expect(page.locator(".next-hand")).to_have_text("Taking a break.")
    press(page, "I’m ready")
    expect(page.locator(".race")).to_have_text("Hand 4 · first to 200", timeout=30_000)
    expect(page.locator(".near .total")).to_have_text("138")
