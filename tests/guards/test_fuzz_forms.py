from urllib.parse import quote, urlencode

import pytest
from django.urls import reverse

from tests.guards import junk
from tests.guards.routes import PARTS, ROUTES, Requests

FORM = "application/x-www-form-urlencoded"
TRIES_PER_FIELD = 3
HEADERS = ("referer", "hx-request", "hx-target", "accept-language", "authorization", "origin", "cookie")
FOR_VISITORS = ("account_signup", "account_login", "room_join")


def encoded(fields):
    return urlencode(fields, doseq=True, errors="surrogatepass")


def send(scene, person, path, query, *, post, **options):
    if post:
        response = scene.ask(person, "post", path, query, content_type=FORM, **options)
    else:
        response = scene.ask(person, "get", f"{path}?{query}", **options)
    assert response.status_code < 500, (path, query, options)
    refused = response.status_code >= 400 or 'aria-invalid="true"' in response.body
    # Polling a room keeps its asker present.
    may_write = post or path.startswith("/api/rooms/")
    assert not (response.changed and (refused or not may_write)), (path, query, options)


def test_fuzzed_forms_and_query_strings_are_answered_and_the_refused_change_nothing(scene, rng, clock):
    good = Requests(scene)
    for name, route in ROUTES.items():
        person = "visitor" if name in FOR_VISITORS else "owner"
        for field in route.fields.split() * TRIES_PER_FIELD:
            query = encoded(
                good.fields(name) | {field: [junk.text(rng) for _ in range(rng.choice((1, 1, 2)))]}
            )
            if rng.random() < 0.1:
                query = quote(junk.garbled(rng, query.encode()), safe="%&=+")
            send(scene, person, good.path(name), query, post=route.post)


def test_fuzzed_addresses_and_headers_are_answered(scene, rng):
    good = Requests(scene)
    for name, route in ROUTES.items():
        path, query = good.path(name), encoded(good.fields(name))
        for part in PARTS[name]:
            bad = quote(rng.choice((junk.text(rng), "9" * 30)), errors="surrogatepass")
            before, _part, after = path.rpartition(f"/{good.parts[part]}")
            send(scene, "owner", f"{before}/{bad}{after}", query, post=route.post)
        # As a server hands them over: bytes, read as Latin-1.
        headers = {each: junk.text(rng).encode(errors="surrogatepass").decode("latin-1") for each in HEADERS}
        send(scene, "owner", path, query, post=route.post, headers=dict(rng.sample(list(headers.items()), 3)))


def test_fuzzed_searches_and_corrections_in_the_admin_are_answered(scene, rng):
    scene.appoint_operator()
    for model in ("accounts_user", "economy_wallet", "economy_pot", "economy_transfer", "gameplay_match"):
        for term in ("9" * 30, junk.text(rng)):
            send(scene, "operator", reverse(f"admin:{model}_changelist"), encoded({"q": term}), post=False)
    correction = {"player": "owner", "amount": 5, "reason": "A gift", "token": "once"}
    for field in list(correction) * 2:
        query = encoded(correction | {field: junk.text(rng)})
        send(scene, "operator", reverse("admin:economy_transfer_add"), query, post=True)


def test_fuzzed_reports_acts_and_club_settings_are_answered(scene, rng):
    scene.appoint_operator()
    good, later = Requests(scene), {"expires_at_0": "2027-01-20", "expires_at_1": "12:00"}
    acts = [good.fields("moderation_person") | {"do": do} for do in ("rename", "mute", "suspend", "dismiss")]
    for path, fields in (
        *((good.path("moderation_person"), each) for each in acts),
        (good.path("room_close"), {"reason": "Rude"}),
        (good.path("report"), {"kind": "name", "note": "Rude"}),
        (good.path("admin:accounts_club_change"), dict.fromkeys(["name", "contact", "barred_words"], "Club")),
        (good.path("admin:accounts_signuplink_add"), {"note": "Mina", "uses": 2, **later}),
        (good.path("admin:accounts_user_add"), good.fields("account_signup")),
    ):
        for field in fields:
            send(scene, "operator", path, encoded(fields | {field: junk.text(rng)}), post=True)
    for name, field in (
        ("moderation_queue", "q"),
        ("moderation_log", "page"),
        ("report", "message"),
        ("admin:accounts_signuplink_changelist", "q"),
    ):
        for value in ("9" * 30, junk.text(rng), junk.text(rng)):
            send(scene, "operator", good.path(name), encoded({field: value}), post=False)
    send(scene, "visitor", good.path("account_signup"), encoded({"invite": junk.text(rng)}), post=False)


def test_a_refusal_leads_back_to_a_referer_that_is_a_bare_word(scene):
    response = scene.ask("owner", "post", reverse("claim_refill"), headers={"referer": "word"})
    assert response.url == "word"


@pytest.mark.django_db
def test_a_session_cookie_with_a_nul_is_no_log_in(client):
    assert client.get("/api/me/", headers={"cookie": junk.NUL_COOKIE}).status_code == 401
