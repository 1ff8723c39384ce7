"""Single sign-on."""

from typing import Any
from urllib.parse import quote

from config import environment as env

SOCIALACCOUNT_ADAPTER = "accounts.entrance.provider_adapter.ProviderAdapter"
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}

_name, _admits = env.text("UNO_OIDC_NAME"), env.read("UNO_OIDC_ADMITS", env.switch)
_method = env.one_of("UNO_OIDC_AUTH_METHOD", "client_secret_basic", "client_secret_post")
if _oidc := env.all_or_none("UNO_OIDC_URL", "UNO_OIDC_CLIENT_ID", "UNO_OIDC_SECRET"):
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "APP": {
            "provider_id": "sso",
            "name": _name,
            "admits": _admits,
            "client_id": _oidc[1],
            # OAuth encodes the secret in that header, and allauth does not.
            "secret": quote(_oidc[2], safe="") if _method == "client_secret_basic" else _oidc[2],
            "settings": {
                "server_url": env.read("UNO_OIDC_URL", env.issuer),
                "scope": ["openid", "profile"],
                "oauth_pkce_enabled": True,
                # A provider lists the methods of all its clients, so allauth's own choice is a guess.
                "token_auth_method": _method,
            },
        }
    }
if _wechat := env.all_or_none("UNO_WECHAT_APP_ID", "UNO_WECHAT_SECRET"):
    SOCIALACCOUNT_PROVIDERS["weixin"] = {"APP": {"client_id": _wechat[0], "secret": _wechat[1]}}
if _kakao := env.all_or_none("UNO_KAKAO_CLIENT_ID", "UNO_KAKAO_SECRET"):
    SOCIALACCOUNT_PROVIDERS["kakao"] = {"APP": {"client_id": _kakao[0], "secret": _kakao[1]}}
