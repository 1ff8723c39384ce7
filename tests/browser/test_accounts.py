from playwright.sync_api import expect

from bench.harness.visitor import PASSWORD
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up


def assert_usable(page):
    assert axe_findings(page) == []
    assert not scrolls_sideways(page)


def test_two_people_become_friends_and_part_without_a_reload(new_page):
    asker, asked = new_page(), new_page(color_scheme="dark")
    sign_up(asker, "mina")
    name = sign_up(asked, "아주아주아주아주아주아주긴이름을가진사람")
    asker.goto("/friends/")
    asked.goto("/friends/")

    asker.get_by_label("Find a player").fill(name)
    asker.get_by_role("button", name="Add friend").click()
    expect(asked.get_by_role("button", name="Accept")).to_be_visible()
    assert_usable(asked)
    asked.get_by_role("button", name="Accept").click()
    expect(asker.locator("#friend-lists [data-status=online]")).to_contain_text(name)
    expect(asker.locator("#friend-search-results")).to_contain_text("Your friend")
    assert_usable(asker)

    asker.goto(f"/players/{name}/")
    assert_usable(asker)
    asker.on("dialog", lambda dialog: dialog.accept())
    asker.get_by_role("button", name="Block").click()
    expect(asker.get_by_role("button", name="Unblock")).to_be_visible()
    expect(asked.get_by_text("No friends yet")).to_be_visible()


def test_a_report_is_made_over_the_page_by_keyboard_on_the_narrowest_phone(new_page):
    name = sign_up(new_page())
    page = new_page({"width": 320, "height": 568})
    sign_up(page)
    page.goto(f"/players/{name}/")
    assert page.locator(".site-nav").evaluate("bar => bar.scrollWidth <= bar.clientWidth")
    link = page.get_by_role("link", name="Report")
    link.press("Enter")
    page.get_by_label("Their name").press("ArrowDown")
    assert_usable(page)
    page.get_by_role("button", name="Send the report").press("Enter")
    expect(page.get_by_role("button", name="Close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(link).to_be_focused()


def test_a_member_picks_an_avatar_makes_a_bot_and_leaves(new_page):
    page = new_page()
    sign_up(page)
    page.goto("/settings/")
    page.get_by_role("button", name="Whale").click()
    expect(page.get_by_role("button", name="Whale")).to_have_attribute("aria-pressed", "true")
    assert_usable(page)

    page.get_by_role("link", name="Manage bots").click()
    page.get_by_label("Name a new bot").fill("whale_helper")
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".token")).to_contain_text("uno_")
    assert_usable(page)
    page.reload()
    expect(page.locator(".token")).to_have_count(0)

    page.goto("/settings/delete/")
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()


def test_the_first_operators_link_outlasts_a_change_of_language(new_page):
    (page := new_page()).goto("/accounts/first-operator/#the-secret")
    expect(page.locator("#id_token")).to_have_value("the-secret")
    page.get_by_role("button", name="한국어").click()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    expect(page.locator("#id_token")).to_have_value("the-secret")
