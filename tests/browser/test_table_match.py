"""Whole matches, played in the browser."""

from bench.harness import table_page
from bench.harness.browser import DESKTOP
from tests.browser import table
from tests.browser.pages import sign_up, wait_for_others


def gold(page):
    return page.request.get("/api/me/").json()["gold"]


def test_two_people_meet_in_a_quick_match_and_are_paid(new_page, short_hands):
    pages = [new_page(reduced_motion="reduce") for _ in range(2)]
    names = [sign_up(page) for page in pages]
    for page in pages:
        wait_for_others(page)
        page.click("button[value=duel]")
    for page in pages:
        table_page.wait_for_table(page)
        assert sorted(page.locator(".seat bdi").all_text_contents()) == sorted(names)
        assert gold(page) == 500 - 18

    table.play_to_the_end(*pages)

    changes = [int(page.get_attribute("#winnings", "data-change")) for page in pages]
    assert [gold(page) - 500 for page in pages] == changes
    assert sum(changes) >= 0


HAS_FOCUS = "new Promise(requestAnimationFrame).then(() => document.activeElement !== document.body)"
KEYS = {
    "#hand [data-playable]": ["ArrowUp", "Enter"],
    ".sheet[open] .options button": ["2"],
    "#deck[aria-disabled=false]": ["d"],
    "#uno[aria-disabled=false]:not(.pressed)": ["u"],
    "#accept": ["c"],
    "#keep": ["k"],
    "#back": ["b"],
}


def test_a_whole_match_can_be_played_by_keyboard(new_page):
    page = new_page(DESKTOP, reduced_motion="reduce")
    sign_up(page)
    page.press("button[value=practice]", "Enter")
    table_page.wait_for_table(page)
    page.keyboard.press("ArrowRight")
    focus_kept = []

    def press_keys(page, selector):
        focus_kept.append(page.evaluate(HAS_FOCUS))
        for key in KEYS[selector]:
            page.keyboard.press(key)

    table.play_to_the_end(page, act=press_keys)

    assert len(focus_kept) > 1
    assert all(focus_kept)
