from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{socket}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'{providers}; frame-ancestors 'none'"
)
WITH_A_FORM_TO_A_PROVIDER = ("account_delete", "account_login", "account_signup", "sso_connect")


class NeverStored(MiddlewareMixin):
    """Back shows what a browser last stored for an address: an old balance, or a mere fragment."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        policy = POLICY.format(socket=_own_sockets(request), providers=_providers(request))
        response.setdefault("Content-Security-Policy", policy)
        return response


def _own_sockets(request: HttpRequest) -> str:
    """Older Safari does not count them as 'self'."""
    try:
        return f" {'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
    except DisallowedHost:
        return ""


def _providers(request: HttpRequest) -> str:
    """Browsers hold a form's every redirect to the policy, and a provider may pass people on to any host."""
    page = request.resolver_match.view_name if request.resolver_match else ""
    return " https: http:" if settings.SOCIALACCOUNT_PROVIDERS and page in WITH_A_FORM_TO_A_PROVIDER else ""
