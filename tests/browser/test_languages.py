import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up

SMALL_PHONE = {"width": 360, "height": 640}


def test_the_switch_outranks_the_browser_and_keeps_the_page(new_page):
    page = new_page(locale="ko-KR")
    page.goto("/rules/")
    expect(page.locator("h1")).to_have_text("게임 방법")
    page.get_by_role("button", name="简体中文").click()
    expect(page.locator("h1")).to_have_text("玩法介绍")
    page.goto("/rankings/")
    expect(page.locator("h1")).to_have_text("排行榜")


def test_a_player_can_change_language_in_the_middle_of_a_match(new_page, site):
    page = new_page(locale="zh-CN", reduced_motion="reduce")
    table.open_scene(page, site, *table.stage(site, "challenge"))
    expect(page.locator("#challenge")).to_contain_text("质疑")
    page.click("[data-opens=menu]")
    with page.expect_navigation():
        page.get_by_role("button", name="한국어").click()
    table.wait_for_table(page)
    page.click("#challenge")
    expect(page.locator("#announcer")).to_contain_text("블러핑이었어요")


@pytest.mark.parametrize("locale", ["ko-KR", "zh-CN"])
def test_the_pages_and_the_table_fit_a_small_phone(new_page, site, locale):
    page = new_page(SMALL_PHONE, locale=locale, reduced_motion="reduce")
    sign_up(page, "플레이어")
    for path in ["/", "/rules/", "/gold/", "/rankings/", "/settings/"]:
        page.goto(path)
        assert not scrolls_sideways(page), path
    for staged in table.stage(site, "korean-names", "challenge"):
        table.open_scene(page, site, staged)
        assert table.layout_faults(page) == []
    assert axe_findings(page) == []
