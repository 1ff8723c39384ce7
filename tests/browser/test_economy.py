import csv
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import axe_findings, scrolls_sideways, sign_up

LOSE_IT_ALL = """
from accounts.models import User
from economy.ledger import books
for number in range(33):
    books.correct(user=User.objects.named({name!r}).get(), amount=-15, reason="벌금", key=str(number))
"""
RANK_SIXTY = """
from accounts.models import User
from economy.models import Standing
rivals = User.objects.bulk_create(User(username=f"아주아주긴이름의라이벌{{n}}") for n in range(59))
for place, user in enumerate([*rivals, User.objects.named({name!r}).get()]):
    Standing.objects.create(user=user, period="all", rated_matches=10, rating=9000 - place, mu=25, sigma=4)
"""


def test_a_gift_claimed_in_one_tab_shows_in_the_other(new_page):
    home = new_page()
    sign_up(home, "gifted")
    history = home.context.new_page()
    with history.expect_websocket():
        history.goto("/gold/")
    home.get_by_role("button", name="Claim your gift").press("Enter")
    expect(home.locator("#toasts")).to_have_text("Daily gift +54 gold And a boost!")
    home.keyboard.press("Shift")
    assert home.locator(".celebration").count() == 0
    expect(home.locator("#gift")).to_contain_text("Next gift")
    expect(home.get_by_role("switch", name="Use a boost")).to_be_visible()
    expect(home.locator("#gift")).to_be_focused()
    for page in (home, history):
        expect(page.locator("#gold-badge")).to_contain_text("554")
        expect(page.get_by_role("button", name="Claim your gift")).to_have_count(0)
    expect(history.locator("#gold-lines")).to_contain_text("Daily gift")
    expect(history.get_by_role("img", name="Balance: from 500")).to_be_visible()


def test_someone_broke_refills_then_pages_filters_and_downloads_their_history(new_page, site):
    page = new_page(reduced_motion="reduce")
    name = sign_up(page, "김민아")
    site.python(LOSE_IT_ALL.format(name=name))
    page.goto("/gold/")
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="Refill to 54 gold").click()
    expect(page.locator("#gold-totals")).to_contain_text("+49")

    page.get_by_role("link", name="Older").click()
    expect(page.locator("#gold-lines")).to_contain_text("Welcome gold")
    page.get_by_text("Filter by kind or date").click()
    page.get_by_label("Kind").select_option("refill")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#gold-lines tr:has(td)")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    assert [(row["player"], row["amount"], row["balance"]) for row in rows] == [(name, "49", "54")]


def test_your_own_rank_is_in_sight_below_a_long_list(new_page, site):
    page = new_page(reduced_motion="reduce", color_scheme="dark")
    site.python(RANK_SIXTY.format(name=sign_up(page, "climber")))
    page.goto("/rankings/?by=rating")
    expect(page.locator("tr[aria-current] .rank")).to_have_text("60")
    expect(page.locator("tr[aria-current]")).to_be_in_viewport(ratio=1)
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("navigation", name="Players").get_by_role("link", name="Friends").click()
    expect(page.locator("tr[aria-current] .rank")).to_have_text("1")


def test_the_gift_the_missions_and_play_share_a_phones_first_screen(new_page):
    page = new_page(reduced_motion="reduce")
    sign_up(page)
    expect(page.get_by_role("button", name="Claim your gift")).to_be_in_viewport(ratio=1)
    expect(page.locator("#today .goals li").first).to_be_in_viewport(ratio=1)
    expect(page.locator("button[value=classic]").first).to_be_in_viewport(ratio=1)


def test_a_look_is_tried_and_then_paid_for_once_however_often_it_is_tapped(new_page):
    page = new_page(taps_twice=True, reduced_motion="reduce")
    sign_up(page)
    page.goto("/shop/?shelf=avatar")
    page.locator("#avatar-otter a").click()
    expect(page.locator(".fitting-room [src*=otter]")).to_be_visible()
    other_tab = page.context.new_page()
    with other_tab.expect_websocket():
        other_tab.goto(page.url)
    page.keyboard.press("Shift")
    page.get_by_role("button", name="Buy").dblclick()
    expect(page.locator("#avatar-otter")).to_contain_text("In use")
    expect(other_tab.locator("main .notice")).to_have_text("In use")
    for tab in (other_tab, page):
        expect(tab.locator("#gold-badge")).to_contain_text("300")
    page.keyboard.press("Shift")
    page.locator("#avatar-dragon a").click()
    expect(page.get_by_text("You need 1,254 more gold")).to_be_visible()
