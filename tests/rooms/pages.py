"""Steps that the browser tests of rooms and of the queue share."""


def press(page, name):
    button = page.get_by_role("button", name=name).first
    button.wait_for()
    # Any key tells the page that this is no second tap, however soon it follows one on the same spot.
    page.keyboard.press("Shift")
    button.click()


def befriend(page, other_page, name, other_name):
    for each, whom in ((page, other_name), (other_page, name)):
        each.goto(f"/players/{whom}/")
        each.locator("[data-standing] button").first.click()
        each.wait_for_selector("[data-standing=asked], [data-standing=friend]")
