"""Steps that the browser tests of rooms and of the queue share."""


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def befriend(page, other_page, name, other_name):
    for each, whom in ((page, other_name), (other_page, name)):
        each.goto(f"/players/{whom}/")
        each.locator("[data-standing] button").first.click()
        each.wait_for_selector("[data-standing=asked], [data-standing=friend]")
