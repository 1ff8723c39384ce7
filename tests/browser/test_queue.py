"""The quick-match queue."""

from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up, wait_for_others
from tests.rooms.pages import befriend, press


def test_someone_alone_in_the_queue_starts_with_bots(new_page):
    page = new_page(reduced_motion="reduce")
    sign_up(page)
    wait_for_others(page)
    page.locator("button[value=wild]").click()
    press(page, "Start with bots now")
    table_page.wait_for_table(page)
    assert page.request.get("/api/me/").json()["gold"] == 500 - 18
    page.go_back()
    expect(page.locator("#quick-match")).to_be_visible()


def test_a_pair_plays_a_public_2v2_match_once_both_pages_are_open(new_page, short_hands):
    asker, partner = pages = [new_page(reduced_motion="reduce") for _ in range(2)]
    befriend(asker, partner, sign_up(asker), sign_up(partner))
    asker.goto("/")
    asker.route("**/play/partners/", lambda route: route.abort(), times=1)
    press(asker, "2v2 with a friend")
    expect(asker.get_by_text(asker.locator("#toasts").get_attribute("data-failed"))).to_be_visible()
    press(asker, "Close")
    expect(asker.locator("#partners")).to_be_hidden()
    press(asker, "2v2 with a friend")
    press(asker, "Ask")
    expect(asker.locator("#gathering")).to_contain_text("to join you as your partner")
    assert (axe_findings(asker), scrolls_sideways(asker)) == ([], False)
    asker.goto("/rules/")
    press(partner, "Team up")
    expect(partner.locator("#gathering")).to_contain_text("to join you as your partner")
    asker.goto("/play/")

    for page in pages:
        table_page.wait_for_table(page)
        assert page.request.get("/api/me/").json()["gold"] == 500 - 18
    table.play_to_the_end(*pages)

    seats = asker.request.get(f"{asker.url}record.json").json()["seats"]
    assert [seat["bot"] for seat in seats] in ([False, True] * 2, [True, False] * 2)
    expect(asker.get_by_role("button", name="Again with")).to_be_visible()
