"""From a tap, through the real workers and a stand-in service, to the service worker."""

import pytest
from playwright.sync_api import expect

from bench.harness.push_service import PushService
from bench.harness.visitor import wait_until
from deploy.stack import Embedded
from tests.browser.pages import axe_findings, scrolls_sideways, sign_up
from tests.browser.rooms import open_room, sit_down

# The browser must never ask its real push service, and without a window it refuses notifications.
A_PHONE = """
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
Notification.requestPermission = async () => (localStorage.permission = "granted");
const kept = () => localStorage.made && { ...JSON.parse(localStorage.made), unsubscribe() {} };
PushManager.prototype.getSubscription = async () => kept();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.made = await subscribeTo(applicationServerKey);
  return kept();
};"""
LOOK_AWAY = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"))"""
PUSH_THEN_TAP = """async (messages) => {
  const shown = [];
  let done;
  const fire = (type, fields) => {
    dispatchEvent(Object.assign(new Event(type), fields, { waitUntil: (work) => (done = work) }));
    return done;
  };
  registration.getNotifications = async () => shown.slice(-1);
  registration.showNotification = async (title, options) => shown.push({ title, ...options, close() {} });
  clients.matchAll = async () => [];
  clients.openWindow = async (url) => url;
  for (const message of messages) await fire("push", { data: { json: () => message } });
  const opened = await fire("notificationclick", { notification: shown[0] });
  return [shown.map(({ body, renotify }) => [body, renotify]), opened];
}"""
GUEST_IS_HIDDEN = """from accounts.models import Presence
print(Presence.objects.filter(hidden=True, user__kind="guest").exists())"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="module")
def site(new_folder, service):
    with Embedded(new_folder(), env=service.environment) as running:
        yield running
    assert "Traceback" not in running.processes["server"].output()


def test_a_guest_turns_them_on_with_a_tap_and_is_called_once_they_look_away(new_page, site, service):
    owner, guest = new_page(), new_page()
    guest.expose_function("subscribeTo", lambda key: service.phone(key).subscription)
    guest.add_init_script(A_PHONE)
    sign_up(owner)
    link = open_room(owner)
    sit_down(guest, link, "Sora")
    guest.wait_for_selector("#room")
    for format_name, offers in (("Knockout", 1), ("One table", 0)):
        expect(guest.locator("#notifications:visible")).to_have_count(1 - offers)
        owner.get_by_label(format_name).check()
        expect(guest.locator("#notifications:visible")).to_have_count(offers)
        expect(owner.locator("#room-signal [data-tournament]")).to_have_count(offers)
    owner.goto(f"{link}keep/")
    owner.fill("[name=name]", "Fridays")
    owner.keyboard.press("Enter")
    owner.get_by_text("Set a weekly time").click()
    owner.select_option("#weekly-day", "Friday")
    owner.get_by_role("button", name="Save").click()
    expect(owner.locator("#weekly")).to_contain_text("Every Friday at 7:30 p.m.")

    guest.reload()
    guest.wait_for_selector("#notifications[data-state=off]")
    assert guest.evaluate("Notification.permission") == "default"
    guest.get_by_role("button", name="Notify me").click()
    guest.get_by_role("link", name="Choose which").click()
    guest.wait_for_selector("#notifications[data-state=on] [role=switch]:checked")
    with guest.expect_response("**/notifications/choose/"):
        guest.get_by_label("Your table is dealt").uncheck()
    guest.reload()
    expect(guest.get_by_label("Your table is dealt")).not_to_be_checked()
    assert (axe_findings(guest), scrolls_sideways(guest)) == ([], False)

    guest.wait_for_selector("[data-link=up]")
    guest.evaluate(LOOK_AWAY)
    owner.goto(link)
    owner.wait_for_selector("[data-link=up] #room")
    wait_until(lambda: site.python(GUEST_IS_HIDDEN) == "True")
    owner.get_by_role("button", name="Call everyone").click()
    expect(owner.locator("#toasts")).to_contain_text("Called 1 person")
    (phone,) = service.phones.values()
    (message,) = wait_until(lambda: phone.shown)
    (worker,) = guest.context.service_workers
    body = message["body"]
    assert "is calling everyone" in body
    shown, opened = worker.evaluate(PUSH_THEN_TAP, [message, message, message | {"id": 0}])
    assert (shown, opened) == ([[body, True], [body, False], [body, True]], link)

    guest.get_by_role("switch").click()
    guest.wait_for_selector("#notifications[data-state=off]")
    assert site.call("accounts.notifications.health.devices") == 0


@pytest.mark.parametrize(
    ("browsers_way", "advice"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "need HTTPS"),
        ("Object.defineProperty(navigator, 'userAgent', { value: 'KAKAOTALK 10' })", "your usual browser"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
    ],
)
def test_where_they_cannot_work_one_line_says_what_to_do_beside_the_link(
    new_page, site, browsers_way, advice
):
    page = new_page()
    page.add_init_script(browsers_way)
    (session,) = site.enrol([advice.replace(" ", "")])
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto("/settings/")
    expect(page.locator("#notifications p:visible")).to_contain_text(advice)
    expect(page.get_by_label("The link to share")).to_be_visible()
    expect(page.locator("#notifications [role=switch]")).to_be_hidden()
