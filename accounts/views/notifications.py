from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts.access import UserRequest, user_required
from accounts.notifications import devices


@sensitive_post_parameters()
@require_POST
@user_required
def subscribe(request: UserRequest) -> HttpResponse:
    devices.subscribe(request=request, user=request.user, text=request.POST.get("subscription", ""))
    return HttpResponse(status=204)


@require_POST
@user_required
def unsubscribe(request: UserRequest) -> HttpResponse:
    devices.unsubscribe(request=request)
    return HttpResponse(status=204)


@require_POST
@user_required
def choose(request: UserRequest) -> HttpResponse:
    devices.choose(request=request, kinds=request.POST.getlist("kind"))
    return HttpResponse(status=204)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Among the static files its name would change with each release, and its scope would not be the site."""
    script = Path(str(finders.find("js/service-worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
