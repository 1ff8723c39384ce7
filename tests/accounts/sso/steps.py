from urllib.parse import parse_qsl, urlsplit

import requests

START, NAMING = "/accounts/sso/sso/login/", "/accounts/sso/signup/"
CLAIMS = {"preferred_username": "mina", "email": "mina@example.com", "email_verified": True}
KAKAO_ACCOUNT = {"email": "mina@example.com", "is_email_verified": True, "profile": {"nickname": "민아 김"}}
PROFILES = {
    # With no charset, which allauth makes up for.
    "weixin": ("text/plain", {"openid": "o6_b", "nickname": "小明"}),
    "kakao": ("application/json", {"id": 4242, "kakao_account": KAKAO_ACCOUNT}),
}


def way_back(client, start=START, answer=None, **fields):
    there = client.post(start, fields).url
    answered = requests.post(there, answer or {"sub": "id-1"}, allow_redirects=False, timeout=10)
    return answered.headers["Location"]


def come_by_provider(client, start=START, answer=None, **fields):
    return client.get(way_back(client, start, answer, **fields), follow=True)


def join(client, name="mina"):
    come_by_provider(client)
    return client.post(NAMING, {"username": name})


def come_by(client, provider, step="login", **fields):
    """WeChat's or Kakao's own page is never fetched: the browser comes straight back from it."""
    sent = dict(parse_qsl(urlsplit(client.post(f"/accounts/sso/{provider}/{step}/", fields).url).query))
    assert sent["redirect_uri"] == f"http://testserver/accounts/{provider}/login/callback/"
    return client.get(sent["redirect_uri"], {"code": "a-code", "state": sent["state"]}, follow=True)
