"""What matters is on a small phone's first screen, and nothing lies on it."""

import pytest
from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table

SMALL_PHONE = {"width": 360, "height": 640}
WAYS_ON = {
    "result-teams": "#play-again button",
    "result-ten": "#rematch a",
    "scoreboard-ten": "#room-go",
}


@pytest.fixture(scope="module")
def scenes(site):
    return table.stage(site, *WAYS_ON, "first-match", "nothing-to-call-for", "uno-and-catch")


def edges(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"], box["y"] + box["height"]


def is_above_the_tab_bar(page, selector):
    return edges(page, selector)[1] <= edges(page, ".site-nav")[0]


def test_results_and_the_hub_need_no_scrolling(new_page, site, scenes):
    page = new_page(SMALL_PHONE, reduced_motion="reduce")
    for name, way_on in WAYS_ON.items():
        table_page.open_scene(page, site, scenes[name])
        for part in ("#standings, .totals", way_on):
            assert is_above_the_tab_bar(page, part), (name, part)
    table_page.open_scene(page, site, scenes["result-teams"])
    page.get_by_text("Your gold and progress").click()
    expect(page.locator("#receipt")).to_contain_text("Match entry")
    page.goto("/")
    assert is_above_the_tab_bar(page, ".friends-row") and is_above_the_tab_bar(page, ".modes")
    assert edges(page, ".quick-terms")[1] <= edges(page, ".modes")[0]


def test_a_line_of_the_ledger_leads_to_its_receipt(new_page, site, scenes):
    page = table_page.open_scene(new_page(SMALL_PHONE, reduced_motion="reduce"), site, scenes["result-teams"])
    page.goto("/gold/")
    page.locator("#history a[href^='/matches/']").first.click()
    expect(page.locator("#receipt h2")).to_be_in_viewport()


def test_a_hint_leaves_the_news_in_sight_and_uno_glows_only_with_a_card_to_play(new_page, site, scenes):
    page = table_page.open_scene(new_page(SMALL_PHONE, reduced_motion="reduce"), site, scenes["first-match"])
    expect(page.locator("#tip")).to_be_visible()
    assert edges(page, "#tip")[0] >= edges(page, "#news")[1]
    expect(table_page.open_scene(page, site, scenes["nothing-to-call-for"]).locator("#uno")).to_have_css(
        "box-shadow", "none"
    )
    expect(table_page.open_scene(page, site, scenes["uno-and-catch"]).locator("#uno")).not_to_have_css(
        "box-shadow", "none"
    )
