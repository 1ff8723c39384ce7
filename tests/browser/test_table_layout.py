"""Hard states of the table, on every kind of screen and under axe."""

import pytest

from bench.harness import table_page
from tests.browser import table
from tests.browser.pages import axe_findings, scrolls_sideways

SCREENS = [(360, 640), (390, 844), (640, 360), (844, 390), (768, 1024), (1024, 600), (1920, 1080)]
TABLES = ["korean-names", "teams-thirty", "challenge", "uno-and-catch", "onlooker", "series-ten", "away"]
DIALOGS = ["colour-picker", "swap-picker", "equal-numbers", "worn-emotes", "last-moves", "menu"]
RESULTS = ["result", "scoreboard", "series-finish"]


@pytest.fixture(scope="module")
def scenes(site):
    return table.stage(site, *TABLES, *DIALOGS, *RESULTS)


@pytest.mark.parametrize("name", TABLES)
def test_nothing_is_cut_covered_or_inaccessible(new_page, site, scenes, name):
    page = table_page.open_scene(new_page(reduced_motion="reduce"), site, scenes[name])
    assert axe_findings(page) == []
    assert table.faults_on(page, SCREENS) == []


def test_the_layout_check_notices_an_overlap(new_page, site, scenes):
    page = table_page.open_scene(new_page(reduced_motion="reduce"), site, scenes["challenge"])
    page.evaluate("document.getElementById('deck').style.translate = '60px'")
    assert any("deck overlaps" in fault for fault in table_page.layout_faults(page))


def test_dialogs_fit_a_small_phone_and_are_accessible(new_page, site, scenes):
    page = new_page({"width": 360, "height": 640}, reduced_motion="reduce")
    for name in DIALOGS:
        table_page.open_scene(page, site, scenes[name])
        table_page.tap(page, scenes[name]["click"])
        box = page.locator("dialog[open]").bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 640, name
        assert axe_findings(page) == [], name


@pytest.mark.parametrize("name", RESULTS)
def test_the_result_fits_a_small_phone_and_is_accessible(new_page, site, scenes, name):
    page = table_page.open_scene(new_page({"width": 360, "height": 640}), site, scenes[name])
    assert not scrolls_sideways(page)
    assert axe_findings(page) == []


def test_the_rays_behind_the_winner_take_no_tap_even_while_they_lie_on_top(new_page, site, scenes):
    page = table_page.open_scene(new_page(), site, scenes["result"])
    page.locator(".winners").evaluate("winners => { winners.style.zIndex = 1; }")
    page.get_by_role("button", name="Play again").click(trial=True, timeout=5000)
