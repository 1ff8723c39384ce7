"""The first steps of any evening in a room."""

from tests.rooms.pages import press


def open_room(page):
    page.goto("/")
    press(page, "Open a room")
    page.wait_for_selector("[data-link=up] #room")
    return page.input_value("#room-link")


def sit_down(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    press(page, "Take a seat")
