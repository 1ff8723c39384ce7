"""A second tap, or typing that is under way, does no harm."""

import re

import pytest
from playwright.sync_api import expect

from bench.harness import table_page
from bench.harness.visitor import PASSWORD
from tests.browser import table
from tests.browser.pages import sign_up
from tests.browser.rooms import open_room, sit_down
from tests.rooms.pages import press


def tap_twice(page, locator, *, between=lambda: None):
    """The taps are stamped 300 ms apart, however long `between` takes to see the first one's effect."""
    locator.scroll_into_view_if_needed()
    box, devtools = locator.bounding_box(), page.context.new_cdp_session(page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    # The first is no second tap itself, whatever was at this spot a moment ago.
    page.keyboard.press("Shift")
    now = page.evaluate("(performance.timeOrigin + performance.now()) / 1000")
    for at, afterwards in ((now, between), (now + 0.3, lambda: None)):
        for kind in ("mousePressed", "mouseReleased"):
            devtools.send("Input.dispatchMouseEvent", spot | {"type": kind, "clickCount": 1, "timestamp": at})
        afterwards()


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    return posts


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/password/change/"])
def test_a_form_is_sent_once(new_page, path):
    page = new_page()
    if "password" in path:
        sign_up(page)
    page.goto(path)
    for field in page.locator("main [type=password]").all():
        field.fill(PASSWORD)
    for field in page.locator("[name=username]").all():
        field.fill("impatient")
    posts = posts_of(page)
    with page.expect_navigation():
        page.evaluate("""() => {
          const button = document.querySelector("main form button");
          button.click();
          setTimeout(() => button.click());
        }""")
    assert (len(posts), page.request.get("/api/me/").status) == (1, 200)


def test_ready_and_add_friend_are_not_undone(new_page):
    host, other = new_page(), new_page(taps_twice=True)
    sign_up(host)
    sign_up(other)
    other.goto(open_room(host))
    press(other, "Take a seat")
    other.wait_for_selector("[data-link=up] #room")
    posts = posts_of(other)
    for name, then in (("I’m ready", "Wait, not yet"), ("Add friend", "Cancel request")):
        if name == "Add friend":
            other.keyboard.press("Shift")
            other.locator(".place button").first.click()
        undo = other.get_by_role("button", name=then)
        tap_twice(other, other.get_by_role("button", name=name), between=undo.wait_for)
    other.reload()
    assert len(posts) == 2


def test_a_wilds_picker_stays_open_and_a_drawn_card_takes_the_focus(new_page, site):
    scenes, page = (
        table.stage(site, "colour-picker", "fitting-draw"),
        new_page(taps_twice=True, reduced_motion="reduce"),
    )
    table_page.open_scene(page, site, scenes["colour-picker"])
    picker = page.locator("#pick-color")
    tap_twice(page, page.locator("[data-card=wild]"), between=picker.wait_for)
    assert picker.is_visible()

    table_page.open_scene(page, site, scenes["fitting-draw"])
    page.keyboard.press("ArrowRight")
    page.keyboard.press("d")
    expect(page.locator("[data-card=red-9]")).to_be_focused()


def test_a_sentence_goes_on_through_the_deal_and_any_other_change_of_page(new_page):
    host, guest = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    sign_up(host)
    sit_down(guest, open_room(host), "Bo")
    guest.wait_for_selector("[data-link=up] #room")
    press(guest, "I’m ready")
    guest.get_by_label("Your message").press_sequentially("good luck an")
    expect(host.locator("#room-status")).to_have_text("Everyone is ready.")
    press(host, "Start")
    table_page.wait_for_table(guest)
    guest.keyboard.type("d good cards")
    expect(guest.get_by_label("Your message")).to_have_value("good luck and good cards")
    assert guest.locator("#hand button").count() == 7

    guest.reload()
    expect(guest.get_by_label("Your message")).to_have_value("good luck and good cards")
    guest.get_by_label("Your message").press("Enter")
    expect(guest.get_by_label("Your message")).to_have_value("")
    guest.reload()
    expect(guest.locator("#room-drawer")).to_be_hidden()


def test_a_tap_counts_though_the_room_changes_under_the_finger(new_page):
    host, guest = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    sign_up(host)
    sit_down(guest, open_room(host), "Bo")
    expect(host.locator("#room-status")).to_contain_text("Bo")
    guest.wait_for_selector("[data-link=up] #room")
    press(host, "Start when all are ready")
    guest.hover("#room-go")
    guest.evaluate("""document.addEventListener("uno:html", ({ detail }) => {
      window.heard ||= detail.html.includes("data-member");
    })""")
    guest.mouse.down()
    host.locator("#add-bot").click()
    guest.wait_for_function("() => window.heard")
    guest.mouse.up()
    table_page.wait_for_table(guest)


def test_a_tap_counts_though_a_part_of_a_page_redraws_itself_under_the_finger(new_page):
    page = new_page(reduced_motion="reduce")
    sign_up(page)
    page.goto(f"{open_room(page)}keep/")
    page.fill("[name=name]", "Fridays")
    press(page, "Keep this room")
    page.hover("#to-people")
    page.mouse.down()
    page.evaluate("""new Promise((resolve) => {
      addEventListener("htmx:afterRequest", ({ detail }) => detail.target.id === "just-now" && resolve());
      document.body.dispatchEvent(new Event("uno:groups"));
    })""")
    page.mouse.up()
    expect(page.locator("#people")).to_be_visible()


def test_a_tap_counts_though_the_pages_modules_have_yet_to_come(new_page):
    host, guest, held = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce"), []
    sign_up(host)
    link = open_room(host)
    guest.goto(link)
    guest.get_by_label("Your name").fill("Bo")
    guest.route(re.compile(r"/js/site\.\w+\.js"), lambda route: held.append(route))
    press(guest, "Take a seat")
    press(guest, "I’m ready")
    held.pop().continue_()
    expect(host.locator("#room-status")).to_have_text("Everyone is ready.")
