"""Pages that come back, outlast the day, or wait for gold."""

import time
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.pages import sign_up, wait_for_others
from tests.browser.rooms import open_room
from tests.browser.test_engines import go_back_to_fresh_pages

# This runs in another process, so no page is told of it.
BEHIND_ITS_BACK = """
from accounts.models import User
from economy import days
from economy.ledger import books
from economy.models import Tally
from economy.rewards import gifts, goals
user = User.objects.named({name!r}).get()
"""


def test_back_brings_no_old_page(new_page, site):
    page = new_page(reduced_motion="reduce")
    sign_up(page, "returner")
    engine = SimpleNamespace(open=page.goto, evaluate=page.evaluate, click=page.mouse.click)
    go_back_to_fresh_pages(engine, site)


def test_a_tab_that_slept_past_midnight_fetches_the_gift_and_the_missions(new_page, site):
    page = new_page(reduced_motion="reduce")
    page.clock.install()
    name = sign_up(page, "sleeper")
    site.python(
        BEHIND_ITS_BACK.format(name=name)
        + "gifts.claim_gift(user=user)\n"
        + "Tally.objects.create(user=user, period=days.today(), deeds=dict.fromkeys(goals.Deed, 99))"
    )
    page.clock.run_for(3000)
    expect(page.locator("button#gift")).to_be_visible()
    # The date moves, and no timer does.
    page.clock.set_system_time(time.time() + 26 * 3600)
    expect(page.locator("p#gift")).to_be_visible()
    expect(page.locator("#today .goal.reached")).to_have_count(3)


def test_a_refill_brings_back_the_way_to_play(new_page, site):
    page = new_page(reduced_motion="reduce")
    go_broke = BEHIND_ITS_BACK.format(name=sign_up(page, "broke"))
    go_broke += (
        "books.correct(user=user, amount=-books.balance(user), reason='test', key=str(user.wallet.lines))"
    )
    site.python(go_broke)
    page.click("button[value=duel]")
    page.get_by_role("button", name="Refill to 54 gold").click()
    expect(page.get_by_role("heading", name="You have enough gold now")).to_be_focused()
    wait_for_others(page)
    page.get_by_role("button", name="Play 18").press("Enter")
    page.get_by_role("button", name="Cancel").click()
    page.wait_for_selector("#quick-match")

    site.python(go_broke)
    open_room(page)
    for_gold = "{source: room, values: {setting: 'for_gold', value: 'on'}, swap: 'none'}"
    page.evaluate(f"htmx.ajax('POST', 'settings/', {for_gold})")
    page.get_by_role("button", name="Refill to 54 gold").click()
    expect(page.locator("#top-up")).to_have_count(0)
    expect(page.locator("#gold-badge")).to_contain_text("54")
