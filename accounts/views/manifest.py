"""The web manifest of a site that has a name of its own."""

import json
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.club import site


@require_safe
@cache_control(max_age=3600)
def named(request: HttpRequest) -> JsonResponse:
    """The static one under the club's name. Its addresses are relative to where that one is."""
    fields = json.loads(Path(str(finders.find("manifest.json"))).read_bytes())
    fields["name"] = fields["short_name"] = site.current().title
    for address in ("start_url", "scope"):
        fields[address] = urljoin(settings.STATIC_URL, fields[address])
    for icon in fields["icons"]:
        icon["src"] = urljoin(settings.STATIC_URL, icon["src"])
    return JsonResponse(fields, content_type="application/manifest+json")
