"""A room's first screen."""

from playwright.sync_api import expect

from tests.browser.pages import sign_up
from tests.browser.rooms import open_room, sit_down

IS_IN_SIGHT = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const x = (left + right) / 2;
  return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x, y)));
}"""
IS_WHOLE = "(name) => name.scrollWidth <= name.clientWidth"


def test_three_people_leave_add_a_bot_and_the_main_button_in_sight_on_a_small_phone(new_page):
    host = new_page({"width": 360, "height": 640})
    sign_up(host)
    link = open_room(host)
    for name in ("Grandma Josephine", "Maximiliana"):
        sit_down(new_page(), link, name)
    expect(host.locator(".place[data-member]")).to_have_count(3)
    expect(host.locator("#toasts .toast")).to_have_count(0, timeout=10_000)
    assert all(host.locator(each).evaluate(IS_IN_SIGHT) for each in ("#add-bot", "#room-go"))
    assert all(name.evaluate(IS_WHOLE) for name in host.locator(".place .name").all())
