"""A club's private site under a sub-path, behind each of the proxies in deploy/, with TLS."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from html import unescape
from threading import Lock
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import pytest
import requests
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect, sync_playwright

from bench.harness.browser import PHONE, find_chromium, launch
from bench.harness.visitor import PASSWORD, HttpsVisitor, Visitor
from deploy.stack import Embedded, free_port, proxies
from tests.processes.composed import composed_nginx
from tests.processes.people import gold_after, gold_from_play, needs, play_together, queue_up

pytestmark = [
    pytest.mark.processes,
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
    needs("nginx", "caddy"),
]

PATH = "/games/uno"
ADDRESS = re.compile(r'\s([\w-]+)="((?:/|https?://localhost)[^"]*)"')


class Browserless(HttpsVisitor):
    def invited_to(self, site):
        self.get(site.invitation)
        return self


def run(stack, process):
    stack.callback(process.stop)
    process.start()
    return process


def as_the_example_listens(port, certificate):
    text = (proxies.DEPLOY / "nginx" / "uno-listen.conf").read_text().replace("listen 80;", "")
    return re.sub(r"/etc/ssl/\S+pem", str(certificate), text.replace("443", f"127.0.0.1:{port}"))


@pytest.fixture(scope="module")
def site(new_folder, certificate, trusted):
    ports = {name: free_port() for name in ("nginx", "caddy", "compose")}
    urls = {name: f"https://localhost:{port}{PATH}" for name, port in ports.items()}
    with ExitStack() as stack:
        provider = stack.enter_context(run_server_in_thread())
        settings = {
            "UNO_PUBLIC_URL": urls["caddy"],
            "UNO_TRUSTED_PROXIES": "127.0.0.1",
            "UNO_PRIVATE": "true",
            "UNO_SIGNUP": "invite",
            "UNO_OIDC_URL": f"http://localhost:{provider.server_port}",
            "UNO_OIDC_CLIENT_ID": "uno",
            "UNO_OIDC_SECRET": "s3",
        }
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("SSL_CERT_FILE", str(trusted))
        site = stack.enter_context(Embedded(new_folder(), env=settings))
        (compose := site.folder / "compose").mkdir()
        web = site.role("web")
        listen = as_the_example_listens(ports["nginx"], certificate)
        run(stack, proxies.nginx(site.folder, port=ports["nginx"], upstreams=web, listen=listen))
        run(stack, proxies.caddy(site.folder, port=ports["caddy"], upstreams=web, certificate=certificate))
        names = {"web1": "127.0.0.1", "web2": "127.0.0.1"}
        inner = stack.enter_context(composed_nginx(compose, names, web_port=web[0].port))
        run(stack, proxies.caddy(compose, port=ports["compose"], upstreams=[inner], certificate=certificate))
        site.urls = urls
        site.invitation = site.manage("invite", "--uses", "9").strip().removeprefix(urls["caddy"])
        yield site
    assert "Traceback" not in site.processes["server"].output()


@pytest.fixture(scope="module")
def played(site):
    """For each proxy: two people, their finished match, and the last state that each saw."""

    def play(name):
        pair = [Browserless(site.urls[name]).invited_to(site).sign_up(f"{name}{n}") for n in (1, 2)]
        with one_pair_in_the_queue:
            match_id = queue_up(*pair)
        return name, (pair, match_id, play_together(match_id, *pair))

    one_pair_in_the_queue = Lock()
    with ThreadPoolExecutor() as pool:
        return dict(pool.map(play, site.urls))


@pytest.mark.parametrize("proxy", ["nginx", "caddy", "compose"])
def test_a_match_is_played_through_each_proxy(played, proxy):
    pair, _match_id, states = played[proxy]

    assert [gold_from_play(person) for person in pair] == [gold_after(state) for state in states]
    assert {cookie.secure for cookie in pair[0].cookies if cookie.name != "messages"} == {True}


def test_a_visitor_is_led_to_the_log_in_and_comes_in_by_single_sign_on(site):
    person = Browserless(url := site.urls["caddy"])
    assert person.get("/rankings/").url == f"{url}/accounts/login/?next={PATH}/rankings/"
    assert [person.get(path).status for path in ("/api/shop/", "/rules/", "/healthz")] == [401, 200, 200]

    provider = person.invited_to(site).post("/accounts/sso/sso/login/", next=f"{PATH}/shop/").url
    way_back = requests.post(provider, {"sub": "id-1"}, allow_redirects=False, timeout=10).headers["Location"]
    assert way_back.startswith(f"{url}/accounts/oidc/sso/login/callback/?")
    person.get(way_back.removeprefix(url))

    assert person.post("/accounts/sso/signup/", username="mina").url == f"{url}/shop/"
    assert person.me()["gold"] == 500


def test_no_link_file_redirect_or_cookie_leads_outside_the_sub_path(site, played):
    url, ((person, _other), match_id, _states) = site.urls["caddy"], played["caddy"]
    origin = url.removesuffix(PATH)
    assert person.post("/i18n/setlang/", language="en").url == f"{url}/"
    room = person.post("/rooms/new/")
    assert f'"{room.url}"' in room.text
    assert f">{url.removeprefix('https://')}<" in person.get(f"{room.url.removeprefix(url)}tv/").text
    assert f"bot.py {url} ROOM-CODE" in person.get("/guides/bots/").text
    site.call("tests.processes.inside.appoint", "caddy1")

    waiting = [f"{PATH}/", f"{PATH}/admin/", f"{PATH}/matches/{match_id}/", urlsplit(room.url).path]
    seen, kinds = set(), set()
    while waiting:
        path = waiting.pop()
        if (kind := re.sub(r"\d+|\?.*", "", path)) in kinds:
            continue
        kinds.add(kind)
        page = person.get(path.removeprefix(PATH))
        assert page.url.startswith(f"{url}/") and page.status < 500, path
        assert page.status == 200 or "/static/" not in path, path
        for attribute, address in ADDRESS.findall(
            page.text if "html" in page.headers["Content-Type"] else ""
        ):
            seen.add((address := unescape(address).removeprefix(origin), path))
            if attribute in ("href", "src", "hx-get") and address.startswith(f"{PATH}/"):
                waiting.append(address.partition("#")[0])

    assert {f"{PATH}/{each}/" for each in ("shop", "missions", "moderation", "matches//replay")} < kinds
    assert {(address, page) for address, page in seen if not address.startswith(f"{PATH}/")} == set()
    refused = person.get("/api/rooms/NOSUCH/")
    assert (refused.status, refused.headers["Content-Type"]) == (404, "application/json")
    assert {cookie.path for cookie in person.cookies} == {f"{PATH}/"}
    assert Visitor(origin).get("/rules/").status == 404


@pytest.mark.browser
@pytest.mark.skipif(not find_chromium(), reason="needs Chromium")
def test_a_browser_reaches_a_live_table_and_asks_for_nothing_outside_the_sub_path(site):
    url, asked = site.urls["caddy"], []
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(viewport=PHONE, ignore_https_errors=True)
        # The host's main site has a log-in of its own.
        context.add_cookies([{"name": "sessionid", "value": "another", "domain": "localhost", "path": "/"}])
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.goto(url + site.invitation)
        page.fill("[name=username]", "joon")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{url}/")
        manifest = urljoin(page.url, page.get_attribute("link[rel=manifest]", "href"))
        fields = page.evaluate("address => fetch(address).then(answer => answer.json())", manifest)
        assert {urljoin(manifest, fields[name]) for name in ("start_url", "scope")} == {f"{url}/"}

        page.evaluate("""addEventListener("uno:html", ({ detail }) => {
          window.hasTable ||= detail.html.includes('id="step"');
        }, true)""")
        page.locator("form:has([name=mode][value=practice]) button").first.click()
        page.wait_for_function("() => window.hasTable")
        expect(page).to_have_url(re.compile(f"^{url}/matches/"))

        assert [each for each in asked if not each.startswith((url, "data:"))] == []
        ours = [cookie for cookie in context.cookies() if cookie["value"] != "another"]
        assert {cookie["path"] for cookie in ours} == {f"{PATH}/"}


def test_one_nginx_worker_holds_more_people_than_debians_limit_allows(tmp_path):
    with ExitStack() as stack:
        upstream = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        upstream.settimeout(10)
        behind = [SimpleNamespace(port=upstream.getsockname()[1])]
        nginx = run(stack, proxies.nginx(tmp_path, port=free_port(), upstreams=behind))
        for _person in range(400):
            line = stack.enter_context(socket.create_connection(("127.0.0.1", nginx.port)))
            line.sendall(b"GET /ws/site/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            stack.enter_context(upstream.accept()[0])

        assert "worker_connections are not enough" not in nginx.output()
