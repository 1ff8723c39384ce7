"""The gestures of the house rules and of a break, on staged tables."""

import re

import pytest
from playwright.sync_api import expect

from bench.harness.table_page import open_scene, tap
from tests.browser import table


@pytest.fixture(scope="module")
def scenes(site):
    return table.stage(site, "jump-in", "discard-all", "equal-numbers", "penalty-travels", "paused", "away")


@pytest.fixture
def seat(new_page, site, scenes):
    return lambda name, number=0: open_scene(new_page(reduced_motion="reduce"), site, scenes[name], number)


def test_a_twin_is_announced_and_jumps_in_by_its_key_and_the_table_hears_who_cut_in(seat):
    page, other = seat("jump-in"), seat("jump-in", 1)
    expect(page.locator("#announcer")).to_contain_text("Jump in?")
    expect(page.locator("#hand.jumping [data-playable]")).to_have_attribute("data-card", "green-5")
    page.keyboard.press("j")
    expect(other.locator("#announcer")).to_contain_text("Mina jumped in ahead of Bot")


def test_the_uno_button_is_armed_ahead_of_a_play_that_sheds_several_cards(seat):
    page = seat("discard-all")
    for _tap in range(2):
        tap(page, "#uno")
    expect(page.locator("#uno")).to_have_class(re.compile("armed"))
    tap(page, "[data-card=red-all]")
    expect(page.locator("#announcer")).to_contain_text(
        "You called UNO! You played 3 cards, with Red Discard All on top."
    )
    expect(page.locator("#uno")).not_to_have_class(re.compile("armed"))


def test_equal_numbers_take_one_more_tap(seat):
    page = seat("equal-numbers")
    tap(page, "[data-card=red-3]")
    tap(page, "#pick-last [data-last=green-3]")
    expect(page.locator("#top")).to_have_attribute("aria-label", "Top card: Green 3")
    expect(page.locator("#hand [data-card]")).to_have_count(1)


def test_a_penalty_grows_as_it_goes_round(seat):
    page, owing = seat("penalty-travels"), seat("penalty-travels", 1)
    figure = page.locator("#owed b")
    expect(figure).to_have_text("+10")
    before = figure.bounding_box()
    page.keyboard.press("p")
    expect(owing.locator("#resume")).to_be_visible()
    owing.keyboard.press("p")
    expect(owing.locator("[data-playable]")).to_have_count(1)
    tap(owing, "[data-card=red-draw2]")
    expect(figure).to_have_text("+12")
    assert figure.bounding_box()["x"] > before["x"]


def test_a_paused_table_says_so_to_a_tap_and_resumes_behind_a_countdown(seat):
    page = seat("paused")
    expect(page.locator("#prompt")).to_contain_text("Theo paused the game.")
    tap(page, "[data-card=red-2]")
    expect(page.locator("#tip")).to_have_text("The game is paused.")
    tap(page, "#resume")
    page.wait_for_selector(".stamp.count", state="attached")
    expect(page.locator("#pause-sign")).to_be_hidden()


def test_an_away_seat_is_handed_to_the_autopilot_and_a_leaver_gives_theirs_up(seat):
    page = seat("away")
    expect(page.locator("#prompt")).to_contain_text("Theo is away.")
    tap(page, "#nudge")
    expect(page.locator("#toasts")).to_contain_text("has notifications off")
    tap(page, "#stand-in")
    expect(page.locator("#status-1")).to_contain_text("Auto")
    for control in ("[data-opens=menu]", "[data-opens=leaving]", "[form=giving-up]"):
        tap(page, control)
    expect(page.locator("#toasts")).to_contain_text("You have given up your seat")
    expect(page.get_by_text("Your match is under way.")).to_have_count(0)
