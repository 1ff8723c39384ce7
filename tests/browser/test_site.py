import pytest
from playwright.sync_api import expect

from bench.harness.browser import DESKTOP
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up

SMALLEST_PHONE = {"width": 360, "height": 640}
LONG_NAME = "아주아주긴이름을가진우노플레이어입니다"


def faults_of(page, path):
    """Checks a page in light on the smallest phone, and then in dark on a desktop."""
    page.goto(path)
    faults = []
    for theme, viewport in (("light", SMALLEST_PHONE), ("dark", DESKTOP)):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        faults += axe_findings(page) + ["scrolls sideways"] * scrolls_sideways(page)
    return [f"{path} {fault}" for fault in faults]


@pytest.mark.parametrize(
    ("member", "paths"),
    [
        (False, ["/", "/rules/", "/accounts/signup/", "/accounts/login/", "/guides/bots/", "/no-such-page/"]),
        (False, ["/rules/full/", "/rules/gold/", "/rules/flip/", "/rules/no-mercy/"]),
        (True, ["/", "/friends/", "/gold/", "/rankings/", "/players/{name}/", "/settings/"]),
        (True, ["/missions/", "/shop/", "/shop/try/emotes-cats/", "/rankings/?by=gold"]),
    ],
    ids=["visitor", "decks", "member", "rewards"],
)
def test_ordinary_pages_are_accessible_fit_the_screen_and_load_only_from_the_site(
    new_page, site, member, paths
):
    page = new_page(reduced_motion="reduce")
    responses = []
    page.on("response", lambda response: responses.append(response))
    name = sign_up(page, LONG_NAME) if member else ""
    assert [fault for path in paths for fault in faults_of(page, path.format(name=name))] == []
    assert [each.url for each in responses if not each.url.startswith(site.url)] == []
    assert [each.url for each in responses if each.status >= 400 and "no-such-page" not in each.url] == []


def test_the_theme_follows_the_system_until_it_is_switched(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/accounts/login/")
    switch = page.get_by_role("button", name="Dark theme")
    expect(switch).to_have_attribute("aria-pressed", "true")
    switch.click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(switch).to_have_attribute("aria-pressed", "false")


def test_logging_out_from_the_menu_logs_out_the_other_tab_too(new_page):
    page = new_page()
    sign_up(page)
    other = page.context.new_page()
    with other.expect_websocket():
        other.goto("/rules/")
    page.get_by_label("Your menu").click()
    page.get_by_role("button", name="Log out").click()
    for tab in (page, other):
        expect(tab.get_by_role("banner").get_by_role("link", name="Log in")).to_be_visible()


def test_how_to_play_fits_a_small_phone(new_page):
    page = new_page({"width": 360, "height": 640})
    page.goto("/rules/")
    whole, tabs = (page.locator(part).bounding_box() for part in (".how-to-play", ".site-nav"))
    assert whole["y"] + whole["height"] <= tabs["y"]
