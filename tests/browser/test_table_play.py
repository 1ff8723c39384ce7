"""What the page does between the server's updates."""

import pytest
from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table

SCENES = ["draw-two-coming", "one-card-left", "why-not", "challenge", "duel", "waiting", "swap-picker"]


@pytest.fixture(scope="module")
def scenes(site):
    return table.stage(site, *SCENES)


@pytest.fixture
def sit(new_page, site, scenes):
    return lambda name, seat=0, **options: table_page.open_scene(
        new_page(**options), site, scenes[name], seat
    )


def heard(page):
    return page.locator("#announcer p").all_text_contents()


def test_a_card_stays_under_the_finger_and_keeps_the_focus(sit):
    page, rival = sit("draw-two-coming"), sit("draw-two-coming", 1)
    card = page.locator("#hand [data-card=red-2]").first
    card.hover(force=True)
    page.mouse.down()
    before = card.bounding_box()

    table_page.tap(rival, "[data-card=red-draw2]")

    expect(page.locator("#status-0 b")).to_have_text("9")
    assert page.locator("#hand button").count() == 7
    assert card.bounding_box() == before
    page.mouse.up()
    expect(page.locator("#hand button")).to_have_count(9)
    expect(card).to_be_focused()


def test_a_missed_call_is_caught_and_heard_once_even_across_a_lost_link(sit):
    page, rival = sit("one-card-left"), sit("one-card-left", 1)
    assert "Your turn" not in page.title()
    table_page.tap(rival, "[data-card=red-1]")
    page.wait_for_selector("#catch")
    table_page.tap(page, "#catch")
    expect(page.locator("#status-1 b")).to_have_text("3")
    assert "Your turn" in page.title()

    page.context.set_offline(True)
    expect(page.locator("#link-banner")).to_contain_text("lost")
    page.context.set_offline(False)
    expect(page.locator("#link-banner")).to_contain_text("back")

    assert heard(page).count("You caught Theo! Theo drew 2 cards.") == 1
    page.keyboard.press("h")
    assert heard(page)[-1] == "Red 2, Blue 8, Blue 9"
    page.keyboard.press("t")
    assert (
        "Top card: Red 1. Red. Your turn. Play goes clockwise. Mina, 3 cards. Theo, 3 cards"
        in heard(page)[-1]
    )


def test_a_card_that_does_not_fit_says_why_and_a_refused_tap_is_taken_back(new_page, site, scenes):
    page, held = new_page(), []

    def hold_plays(route):
        server = route.connect_to_server()
        route.on_message(lambda text: held.append((server, text)) if "play" in text else server.send(text))

    page.route_web_socket("**/ws/**", hold_plays)
    table_page.open_scene(page, site, scenes["why-not"])
    table_page.tap(page, "[data-card=blue-9]")
    expect(page.locator("#tip")).to_have_text("That card does not fit. You need Red, 5 or a wild card.")

    table_page.tap(page, "[data-card=red-2]")
    expect(page.locator("#hand .played")).to_have_count(1)
    [(server, command)] = held
    server.send(command.replace('"decision":', '"decision":9'))

    expect(page.locator(".toast")).to_contain_text("Too late")
    expect(page.locator("#hand .played, [data-busy]")).to_have_count(0)
    assert table_page.layout_faults(page) == []


def test_a_challenge_gets_its_verdict(sit):
    page = sit("challenge")
    page.press("#challenge", "Enter")
    expect(page.locator("#news")).to_have_text(
        "You challenged Yuki: a bluff! The hand held Yellow. Yuki drew 2 cards."
    )
    expect(page.locator("#hand [data-playable]").first).to_be_focused()


def test_a_thrown_seven_swaps_with_the_seat_that_is_picked(sit):
    page = sit("swap-picker")
    page.hover("[data-card=red-7]")
    page.mouse.down()
    page.mouse.move(195, 300)
    page.mouse.up()
    page.click("[data-target='4']")
    expect(page.locator("#hand button")).to_have_count(7)
    expect(page.locator("#status-4 b")).to_have_text("2")


def test_the_clocks_ignore_the_date_of_the_device(new_page, site, scenes):
    page = new_page()
    page.add_init_script("Date.now = () => 0")
    table_page.open_scene(page, site, scenes["waiting"])
    told = int(page.get_attribute("#step", "data-now"))
    minutes, seconds = map(int, page.text_content("#time-left").split(":"))
    assert minutes * 60 + seconds == pytest.approx((240_000 - told) / 1000, abs=4)


def test_emotes_can_be_muted_and_a_leaver_can_come_back(sit, site, scenes):
    page, rival = sit("duel"), sit("duel", 1, reduced_motion="reduce")

    def emote(name):
        table_page.tap(rival, "#emote-opener")
        table_page.tap(rival, f"#emotes [data-emote={name}]")

    emote("wow")
    expect(page.locator(".bubble")).to_have_text("Wow!")
    page.keyboard.press("?")
    page.uncheck("[data-setting=emotes]")
    page.reload()
    table_page.wait_for_table(page)
    emote("laugh")

    rival.click("[data-opens=menu]")
    rival.click("[data-opens=leaving]")
    rival.click("#leave")
    rival.wait_for_url(f"{site.url}/")
    expect(page.locator("#news")).to_have_text("Theo is on autopilot.")
    assert not any("Ha ha" in line for line in heard(page))

    table_page.open_scene(rival, site, scenes["duel"], 1).click("#back")
    expect(page.locator("#news")).to_have_text("Theo is back.")
