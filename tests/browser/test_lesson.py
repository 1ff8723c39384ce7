"""Someone who cannot read finishes each lesson, by tapping where the hand points."""

import pytest
from playwright.sync_api import expect

from bench.harness import table_page
from gameplay.lessons.hands import LESSONS

FINGERTIP = """() => {
  const pointer = document.querySelector("#pointer[data-shown]");
  const [x, y] = pointer?.style.translate.split(" ").map(parseFloat) ?? [];
  return pointer && document.elementFromPoint(x, y)?.closest(".cued") && [x, y];
}"""


def taps_in(lesson):
    return sum(1 + bool(cue.command.color) for cue in lesson.cues if cue.seat == 0)


def follow_the_hand(page, lesson, act):
    for _tap in range(taps_in(lesson)):
        spot = page.wait_for_function(FINGERTIP).json_value()
        page.evaluate("window.tapped = document.querySelector('.cued')")
        act(spot)
        page.wait_for_function("() => !window.tapped?.matches('.cued') || !window.tapped.isConnected")
    expect(page.locator("#verdict h1")).to_have_text("You win!")


def test_a_visitor_learns_from_the_first_screen_and_a_wrong_tap_does_no_harm(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/")
    expect(learn := page.get_by_role("button", name="Learn in 2 minutes")).to_be_in_viewport(ratio=1)
    learn.click()
    table_page.wait_for_table(page)
    table_page.tap(page, "[data-card=red-6]")
    expect(page.locator("#tip")).to_have_text("Not that one just now. Follow the pointing hand.")
    page.reload()
    follow_the_hand(page, LESSONS["classic"], lambda spot: page.mouse.click(*spot))
    page.get_by_role("button", name="Now play for real").click()
    expect(page.locator("#game[data-live] h1")).to_have_text("Practice")
    assert page.locator(".match-clock, #cue").count() == 0


@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
def test_the_other_decks_are_learnt_by_keyboard_alone(new_page, deck):
    page = new_page(reduced_motion="reduce")
    page.goto("/learn/")
    page.click(f"[value={deck}]")
    table_page.wait_for_table(page)
    expect(page.locator("#announcer")).to_contain_text("Choose: Red Draw")
    follow_the_hand(
        page, LESSONS[deck], lambda _spot: (page.keyboard.press("Shift"), page.keyboard.press("Enter"))
    )
