"""Against stand-ins that answer as allauth expects. Neither real service has been asked."""

import json

import pytest
from django.test import Client

from accounts.models import User
from economy.ledger import books
from tests.accounts.sso.steps import PROFILES, come_by
from tests.accounts.steps import logged_in, sign_up

pytestmark = pytest.mark.usefixtures("wechat_and_kakao")


@pytest.mark.parametrize(
    ("provider", "title", "name", "credentials"),
    [
        ("weixin", "WeChat", "小明", {"appid": "wx1", "secret": "s3"}),
        ("kakao", "Kakao", "민아_김", {"client_id": "k1", "client_secret": "s3"}),
    ],
)
def test_a_newcomer_picks_a_name_and_comes_back_to_it(client, stand_in, provider, title, name, credentials):
    sign_up(Client(), "mina", email="mina@example.com")
    assert f"Continue with {title}" in client.get("/accounts/login/").text
    assert f'value="{name}"' in come_by(client, provider).text
    assert stand_in.asked["/token"].items() >= {"code": "a-code", **credentials}.items()
    client.post("/accounts/sso/signup/", {"username": name})
    come_by(again := Client(), provider)
    assert (logged_in(again).name, logged_in(again).email, books.balance(logged_in(again))) == (name, "", 500)


@pytest.mark.parametrize("provider", PROFILES)
@pytest.mark.parametrize("answer", [{"errcode": 40029}, ["not", "an", "object"]])
def test_an_answer_that_makes_no_sense_gets_a_message(client, stand_in, provider, answer):
    for path in (f"/{provider}", "/token"):
        stand_in.answers[path] = "application/json", answer
        assert "Please try again" in come_by(client, provider).text
    assert not User.objects.exists()


@pytest.mark.parametrize("first_answer", [{}, {"unionid": "u-1"}], ids=["stored without it", "new"])
def test_wechats_unionid_finds_the_account_from_another_application(client, stand_in, first_answer):
    def come_as(browser, **ids):
        stand_in.answers["/weixin"] = "text/plain", ids
        come_by(browser, "weixin")
        return logged_in(browser)

    come_as(client, openid="o-1", **first_answer)
    client.post("/accounts/sso/signup/", {"username": "ming"})
    if not first_answer:
        assert come_as(Client(), openid="o-1", unionid="u-1") == User.objects.get()
    assert come_as(Client(), openid="o-2", unionid="u-1") == User.objects.get()
    assert come_as(Client(), openid="o-3", unionid="u-2") is None
    assert json.loads(client.get("/settings/download/").getvalue())["single_sign_on"][0]["unionid"] == "u-1"


@pytest.mark.parametrize(
    ("browser", "is_offered"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.49", False),
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/126.0.0.0 Mobile Safari/537.36", False),
        ("Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) Mobile/15E148", True),
        ("Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/126.0.0.0 Safari/537.36", True),
    ],
)
def test_a_phone_is_not_sent_to_a_code_on_its_own_screen(mina, browser, is_offered):
    client = Client(headers={"User-Agent": browser})
    for page in (client.get("/accounts/login/").text, client.get("/accounts/signup/").text):
        assert ("Continue with WeChat" in page, "Continue with Kakao" in page) == (is_offered, True)
    assert client.post("/accounts/sso/weixin/login/").status_code == (302 if is_offered else 400)
    client.force_login(mina)
    assert ("/weixin/connect/" in client.get("/settings/").text) == is_offered
