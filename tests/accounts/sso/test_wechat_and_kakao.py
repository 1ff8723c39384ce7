"""Against stand-ins that answer as allauth expects. Neither real service has been asked."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from allauth.socialaccount.providers.kakao.views import KakaoOAuth2Adapter
from allauth.socialaccount.providers.weixin.views import WeixinOAuth2Adapter
from django.test import Client

from accounts.models import User
from economy.ledger import books
from tests.accounts.steps import logged_in, sign_up

KAKAO_ACCOUNT = {"email": "mina@example.com", "is_email_verified": True, "profile": {"nickname": "민아 김"}}
PROFILES = {
    # With no charset, which allauth makes up for.
    "weixin": ("text/plain", {"openid": "o6_b", "nickname": "小明"}),
    "kakao": ("application/json", {"id": 4242, "kakao_account": KAKAO_ACCOUNT}),
}


@pytest.fixture(autouse=True)
def providers(set_up, stand_in, monkeypatch):
    set_up(UNO_WECHAT_APP_ID="wx1", UNO_WECHAT_SECRET="s3", UNO_KAKAO_CLIENT_ID="k1", UNO_KAKAO_SECRET="s3")
    stand_in.answers["/token"] = "application/json", {"access_token": "a-token", "openid": "o6_b"}
    for adapter in (WeixinOAuth2Adapter, KakaoOAuth2Adapter):
        stand_in.answers[f"/{adapter.provider_id}"] = PROFILES[adapter.provider_id]
        monkeypatch.setattr(adapter, "access_token_url", f"{stand_in.url}/token")
        monkeypatch.setattr(adapter, "profile_url", f"{stand_in.url}/{adapter.provider_id}")


def come_by(client, provider):
    """The provider's own page is never fetched: the browser comes straight back from it."""
    sent = dict(parse_qsl(urlsplit(client.post(f"/accounts/sso/{provider}/login/").url).query))
    assert sent["redirect_uri"] == f"http://testserver/accounts/{provider}/login/callback/"
    return client.get(sent["redirect_uri"], {"code": "a-code", "state": sent["state"]}, follow=True)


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
