"""Single sign-on."""

from typing import Any

from config import environment as env

SOCIALACCOUNT_ADAPTER = "accounts.sso.adapter.ProviderAdapter"
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}

_name, _admits = env.text("UNO_OIDC_NAME"), env.read("UNO_OIDC_ADMITS", env.switch)
if _oidc := env.all_or_none("UNO_OIDC_URL", "UNO_OIDC_CLIENT_ID", "UNO_OIDC_SECRET"):
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "APP": {
            "provider_id": "sso",
            "name": _name,
            "admits": _admits,
            "client_id": _oidc[1],
            "secret": _oidc[2],
            "settings": {
                "server_url": env.read("UNO_OIDC_URL", env.issuer),
                "scope": ["openid", "profile"],
                "oauth_pkce_enabled": True,
            },
        }
    }
if _wechat := env.all_or_none("UNO_WECHAT_APP_ID", "UNO_WECHAT_SECRET"):
    SOCIALACCOUNT_PROVIDERS["weixin"] = {"APP": {"client_id": _wechat[0], "secret": _wechat[1]}}
if _kakao := env.all_or_none("UNO_KAKAO_CLIENT_ID", "UNO_KAKAO_SECRET"):
    SOCIALACCOUNT_PROVIDERS["kakao"] = {"APP": {"client_id": _kakao[0], "secret": _kakao[1]}}
