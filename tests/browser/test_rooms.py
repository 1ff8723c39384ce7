"""An evening in a room."""

import re

from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up
from tests.browser.rooms import open_room, sit_down
from tests.rooms.pages import befriend, press

# As on a phone that reaches the site over plain HTTP.
WITHOUT_CLIPBOARD = """
  delete Navigator.prototype.clipboard;
  document.addEventListener("copy", ({ target }) => {
    window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
  });
"""


def say(page, text):
    page.get_by_label("Your message").fill(text)
    press(page, "Send")
    expect(page.get_by_label("Your message")).to_have_value("")


def test_a_host_a_friend_and_a_guest_play_with_house_rules_and_then_a_rematch(new_page, short_hands):
    host, friend, guest = pages = [new_page(reduced_motion="reduce") for _ in range(3)]
    befriend(host, friend, sign_up(host), sign_up(friend))
    friend.goto("/rules/")
    host.add_init_script(WITHOUT_CLIPBOARD)
    link = open_room(host)
    press(host, "Invite")
    press(host, "Copy link")
    assert host.wait_for_function("() => window.copied").json_value() == link

    host.click("#room-friends button")
    host.keyboard.press("Escape")
    press(friend, "Take a seat")
    sit_down(guest, link, "할머니 <b>")
    host.get_by_text("Every rule and clock").click()
    for rule in ("Stacking", "Seven-zero", "Forced play"):
        host.get_by_role("switch", name=re.compile(f"^{rule}")).check()
        for page in (friend, guest):
            expect(page.locator(".terms")).to_contain_text(rule)
    press(friend, "I’m ready")
    press(guest, "I’m ready")
    expect(host.locator("#room-status")).to_have_text("Everyone is ready.")
    press(host, "Start")

    for page in pages:
        table_page.wait_for_table(page)
    expect(guest.locator("#game")).to_contain_text("Seven-zero")
    first_match = host.url
    table.play_to_the_end(*pages)

    for page in pages:
        with page.expect_navigation():
            press(page, "Rematch")
    for page in pages:
        table_page.wait_for_table(page)
    assert host.url == friend.url == guest.url != first_match
    host.goto(link)
    expect(host.locator(".tally li", has_text="1 match")).to_have_count(3)


def test_a_late_comer_watches_and_talks_until_the_host_removes_them(new_page):
    host, late = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    sign_up(host)
    link = open_room(host)
    press(host, "Add a bot")
    expect(host.locator(".place")).to_have_count(3)
    assert (axe_findings(host), scrolls_sideways(host)) == ([], False)
    press(host, "Start")
    table_page.wait_for_table(host)

    sit_down(late, link, "Bo")
    table_page.wait_for_table(late)
    assert late.locator("#hand .card").count() == 0 < host.locator("#hand .card").count()
    press(late, "Chat")
    say(late, "<i>go on")
    expect(host.locator("#room-unread")).to_have_text("1")
    press(host, "Chat")
    expect(host.get_by_role("log", name="Messages")).to_contain_text("<i>go on")
    host.click("#room-drawer summary")
    host.get_by_label("Mute Bo").check()
    expect(host.get_by_role("log", name="Messages")).to_be_empty()

    host.goto(link)
    host.on("dialog", lambda dialog: dialog.accept())
    host.locator(".place", has_text="Bo").filter(has_not_text="Bot").click()
    press(host, "Remove Bo")
    expect(late.locator("[data-reason=removed]")).to_be_visible()
    assert axe_findings(late) == []


def test_an_invitation_reaches_a_live_table_as_one_small_button(new_page):
    host, friend = new_page(), new_page(reduced_motion="reduce")
    befriend(host, friend, sign_up(host), sign_up(friend))
    link = open_room(host)
    friend.goto("/")
    press(friend, "Start practice")
    table_page.wait_for_table(friend)
    press(host, "Invite")
    host.click("#room-friends button")

    expect(friend.get_by_role("button", name="A friend has invited you")).to_be_visible()
    expect(friend.locator(".invitation")).to_be_hidden()
    press(friend, "A friend has invited you")
    press(friend, "Take a seat")
    friend.wait_for_url(link)


def test_a_guest_moves_by_link_and_by_asking_and_is_told_when_they_become_host(new_page):
    host, first, second, third = [new_page() for _ in range(4)]
    sign_up(host)
    link = open_room(host)
    sit_down(first, link, "Bo")
    first.get_by_text("Move to another browser").click()
    second.goto(first.get_by_label("Your private link").input_value())
    press(second, "Take my seat")
    expect(second.locator(".place[aria-current]")).to_contain_text("Bo")
    expect(first.get_by_label("Your name")).to_be_visible()

    sit_down(third, link, "bo")
    assert axe_findings(third) == []
    press(third, "Ask for my seat")
    expect(host.locator(".claim")).to_contain_text(third.text_content("#claim-number"))
    press(host, "Hand it over")
    expect(host.locator("[data-reason=still_here]")).to_be_visible()
    press(second, "Hand it over")
    third.wait_for_selector("[data-link=up] #room")

    press(host, "Leave")
    expect(third.locator("#toasts")).to_contain_text("You are the host now")
