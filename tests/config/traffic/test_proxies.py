from ipaddress import ip_network

import pytest
from channels.testing import HttpCommunicator
from django.core.handlers.asgi import ASGIHandler

from config.traffic.proxies import behind_proxies

PROXY, VISITOR, CLAIMED = "10.0.0.1", "192.0.2.7", "198.51.100.9"


@pytest.fixture
def trusting(settings):
    settings.UNO_TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]


async def seen(peer, *forwarded_for, kind="http"):
    """The address and scheme that the site is given."""
    scopes = []

    async def site(scope, _receive, _send):
        scopes.append(scope)

    headers = [
        (b"x-forwarded-proto", b"https"),
        *((b"x-forwarded-for", each.encode()) for each in forwarded_for),
    ]
    await behind_proxies(site)({"type": kind, "client": [peer, 1], "headers": headers}, None, None)
    return scopes[0]["client"][0], scopes[0].get("scheme")


async def test_no_proxy_is_believed_by_default():
    assert await seen("127.0.0.1", CLAIMED) == ("127.0.0.1", None)


@pytest.mark.parametrize(("kind", "scheme"), [("http", "https"), ("websocket", "wss")])
async def test_only_a_trusted_proxy_is_believed_for_pages_and_sockets(trusting, kind, scheme):
    assert await seen(PROXY, VISITOR, kind=kind) == (VISITOR, scheme)
    assert await seen(VISITOR, CLAIMED, kind=kind) == (VISITOR, None)


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ([f"{CLAIMED}, {VISITOR}"], VISITOR),
        ([CLAIMED, VISITOR], VISITOR),
        ([f"{CLAIMED}, {VISITOR}, 10.0.0.2"], VISITOR),
        ([f"::ffff:{VISITOR}"], VISITOR),
        ([f"{CLAIMED}, unknown"], PROXY),
        ([], PROXY),
    ],
)
async def test_the_address_is_the_last_that_a_trusted_proxy_vouches_for(trusting, headers, address):
    assert (await seen(PROXY, *headers))[0] == address


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("peer", "status"), [(PROXY, 200), (VISITOR, 301)])
async def test_a_page_counts_as_https_only_on_a_trusted_proxys_word(trusting, settings, peer, status):
    settings.SECURE_SSL_REDIRECT = True
    site = behind_proxies(ASGIHandler())
    request = HttpCommunicator(
        site, "GET", "/rules/", headers=[(b"host", b"localhost"), (b"x-forwarded-proto", b"https")]
    )
    request.scope["client"] = [peer, 1]

    assert (await request.get_response(30))["status"] == status
    await request.wait()


def test_the_page_for_a_wrong_host_has_a_policy_that_does_not_name_it(client):
    page = client.get("/", headers={"Host": "elsewhere.example"})

    assert page.status_code == 400
    assert "connect-src 'self';" in page["Content-Security-Policy"]
