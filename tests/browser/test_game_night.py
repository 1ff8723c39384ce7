"""One link for a crowd: watchers, a tournament, and the shared screen."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from bench.harness import table_page
from bench.harness.browser import DESKTOP, PHONE
from tests.browser import table
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up
from tests.browser.rooms import sit_down
from tests.rooms.pages import press

TV_SIZES = ({"width": 1280, "height": 720}, {"width": 1920, "height": 1080})
# Whatever the shared screen shows but cuts off, or puts beyond its edge.
OFF_THE_SCREEN = """() =>
[...document.querySelectorAll("#scene li, h1:not(.sr-only), #way-in")].filter((each) => {
  const [own, box] = [each, each.closest(".box") ?? document.body].map((it) => it.getBoundingClientRect());
  const beyond = [box.top - own.top, box.left - own.left, own.bottom - box.bottom, own.right - box.right];
  return own.width && Math.max(...beyond) > 1;
}).map((each) => each.textContent)"""


def open_as_a_visitor(page, name):
    page.goto("/")
    page.get_by_label("Your name").fill(name)
    press(page, "Play with friends")
    page.wait_for_selector("[data-link=up] #room")
    page.on("dialog", lambda dialog: dialog.accept())
    return page.url


def order(page, link, what, **fields):
    token = next(each["value"] for each in page.context.cookies() if each["name"] == "csrftoken")
    assert page.request.post(f"{link}{what}/", form={"csrfmiddlewaretoken": token, **fields}).ok


def assert_it_all_fits(tv):
    for size in TV_SIZES:
        tv.set_viewport_size(size)
        tv.wait_for_function(f"() => ({OFF_THE_SCREEN})().length === 0")
        assert tv.evaluate("document.documentElement.scrollHeight") == size["height"]


def test_a_whole_evening_takes_each_phone_to_its_table_and_the_tv_to_the_podium(new_page):
    host, guest, tv = (new_page(size, reduced_motion="reduce") for size in (PHONE, PHONE, TV_SIZES[0]))
    link = open_as_a_visitor(host, "Mina")
    tv.goto(f"{link}tv/")
    host.get_by_label("Rounds").check()
    expect(host.locator(".terms")).to_contain_text("3 rounds")
    press(host, "Add a bot")
    sit_down(guest, link, "지우")
    expect(tv.locator(".people li")).to_have_count(3)
    press(guest, "I’m ready")
    expect(host.locator("#room-status")).to_have_text("Everyone is ready.")
    press(host, "Start")
    for page in (host, guest):
        table_page.wait_for_table(page)
    expect(tv.locator(".large .count")).to_have_count(3)
    table.play_a_few_turns(host, guest)
    order(host, link, f"tables/{host.url.split('/')[-2]}/end")

    expect(guest.locator("#room-next")).to_contain_text("Next round in", timeout=15_000)
    guest.goto("/rules/")
    expect(tv.locator(".board")).to_contain_text("After round 1", timeout=15_000)
    for page in (host, guest):
        expect(page.locator("#game .race")).to_contain_text("Round 2 of 3", timeout=40_000)
    press(host, "Chat")
    press(host, "Pause all")
    expect(tv.locator(".paused")).to_be_visible()
    expect(guest.locator("#prompt")).to_have_text("The host paused the game.")
    press(host, "End early")

    for page in (host, guest, tv):
        expect(page.locator(".podium")).to_be_visible(timeout=15_000)
    assert_it_all_fits(tv)
    press(guest, "Share a picture")
    expect(guest.locator("#picture img")).to_have_js_property("naturalWidth", 1080)
    host.get_by_role("link", name="Standings").click()
    expect(host.get_by_role("link", name="Replay")).to_have_count(2)
    assert [axe_findings(page) for page in (host, guest, tv)] == [[], [], []]


def test_sixty_four_fit_the_first_screen_of_a_phone_and_the_tv_which_cuts_to_a_last_card(new_page):
    host, tv = new_page(reduced_motion="reduce"), new_page(TV_SIZES[0], reduced_motion="reduce")
    link = open_as_a_visitor(host, "Mina")
    order(host, link, "settings", setting="format", value="knockout")
    order(host, link, "settings", setting="preset", value="wild")
    for _ in range(63):
        order(host, link, "bots")
    expect(host.locator(".headcount")).to_have_text("64 players")
    for size in (DESKTOP, PHONE):
        host.set_viewport_size(size)
        navigation = host.locator(".site-nav").bounding_box()["y"] if size == PHONE else size["height"]
        for part in (".terms", "[data-opens=room-invite]", "#room-go"):
            box = host.locator(part).bounding_box()
            assert box["y"] + box["height"] < navigation, part
    assert (axe_findings(host), scrolls_sideways(host)) == ([], False)
    tv.add_init_script(
        "addEventListener('uno:table', ({ detail }) => detail.paused && (window.glance = detail))"
    )
    tv.goto(f"{link}tv/")
    assert_it_all_fits(tv)

    tv.context.set_offline(True)
    order(host, link, "start", terms=host.get_attribute("#room-go", "value"))
    order(host, link, "pause")
    tv.context.set_offline(False)
    expect(tv.locator(".one .top .card")).to_have_count(16, timeout=15_000)
    tv.wait_for_function("() => window.glance")
    assert_it_all_fits(tv)
    tense = tv.evaluate("""() => {
      const detail = { ...window.glance, counts: [1, 5, 5, 5], tense: true, paused: false };
      document.body.dispatchEvent(new CustomEvent("uno:table", { detail }));
      return detail.match;
    }""")
    expect(tv.locator(".large")).to_have_attribute("data-match", str(tense), timeout=15_000)
    order(host, link, "end-tournament")
    expect(tv.locator(".ranked li")).to_have_count(64, timeout=15_000)
    assert_it_all_fits(tv)


def test_someone_who_finds_the_room_full_waits_in_line_and_is_told_of_their_seat(new_page):
    host, late = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    link = open_as_a_visitor(host, "Mina")
    order(host, link, "settings", setting="size", value=2)
    order(host, link, "bots")
    late.goto(link)
    late.get_by_label("Your name").fill("Eleven")
    press(late, "Wait in line for a seat")
    expect(late.locator("#room-status")).to_have_text("You are number 1 in line for a seat.")
    host.locator(".place", has_text="Bot").click()
    expect(host.get_by_role("radio", name="Hard")).to_be_attached()
    assert axe_findings(host) == []
    press(host, "Remove Bot")
    expect(late.locator("#toasts")).to_contain_text("You have a seat now.")
    expect(host.locator("#room-person")).to_be_hidden()


def test_pages_tell_of_a_dropped_setting_a_new_name_and_a_drop(new_page):
    host, guest = (
        new_page(reduced_motion="reduce", timezone_id="Asia/Calcutta"),
        new_page(reduced_motion="reduce"),
    )
    link = open_as_a_visitor(host, "Mina")
    order(host, link, "settings", setting="preset", value="family")
    expect(host.locator(".terms")).to_contain_text("First to 500")
    host.get_by_label("Knockout").check()
    expect(host.locator("#toasts")).to_contain_text("is now “One hand”")
    host.context.add_cookies([{"name": "zone", "value": "Asia/Atlantis", "url": host.evaluate("origin")}])
    day = datetime.now(UTC).date() + timedelta(days=2)
    host.fill("#starts-at", f"{day}T20:00")
    host.keyboard.press("Enter")
    expect(host.locator("#room-status time")).to_have_attribute("datetime", f"{day}T14:30:00+00:00")

    order(host, link, "bots")
    sit_down(guest, link, "Rude")
    expect(host.locator(".place", has_text="Rude")).to_be_visible()
    press(host, "Start now")
    table_page.wait_for_table(host)
    host.keyboard.press("t")
    expect(host.locator("#announcer")).to_contain_text("Rude")
    name = sign_up(guest, "polite")
    expect(host.locator(".seat .name", has_text=name)).to_be_visible()
    expect(host.locator("body")).not_to_contain_text("Rude")

    guest.goto(host.url)
    table_page.wait_for_table(guest)
    standings = host.request.get(link.replace("/rooms/", "/api/rooms/")).json()["tournament"]["standings"]
    order(host, link, f"entrants/{next(each['entrant'] for each in standings if each['name'] == name)}/drop")
    expect(guest.locator("#room-status")).to_contain_text("The host has taken you out", timeout=15_000)
