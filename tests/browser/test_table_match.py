"""Whole matches, played in the browser."""

from tests.browser import table
from tests.browser.pages import sign_up


def gold(page):
    return page.request.get("/api/me/").json()["gold"]


def test_two_people_meet_in_a_quick_match_and_are_paid(new_page):
    pages = [new_page(reduced_motion="reduce") for _ in range(2)]
    names = [sign_up(page) for page in pages]
    for page in pages:
        page.click("button[value=duel]")
    for page in pages:
        table.wait_for_table(page)
        assert sorted(page.locator(".seat bdi").all_text_contents()) == sorted(names)
        assert gold(page) == 500 - 18

    table.play_to_the_end(*pages)

    payouts = [int(page.get_attribute("#payout", "data-amount")) for page in pages]
    assert [gold(page) for page in pages] == [500 - 18 + payout for payout in payouts]
    assert sum(payouts) >= 2 * 18
