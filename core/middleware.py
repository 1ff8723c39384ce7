import codecs
import logging

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django_htmx.http import reswap

from core import limits
from core.database import DATABASE_TROUBLE
from core.refusals import NOT_SAVED, Refusal
from core.requests import HtmxRequest, wants_json

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a Refusal that a view lets through, in the form that the request can use."""

    def process_request(self, request: HtmxRequest) -> HttpResponse | None:
        # Some character sets decode to lone surrogates, which no page or database can hold.
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            raise BadRequest("Requests must be in UTF-8.")
        # Django's own limit leaves out uploaded files, and its answer gives no reason.
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and float(length) > limits.REQUEST_BODY_BYTES:
            too_large = Refusal("too_large", _("That is too much to send at once."), status=413)
            return self.process_exception(request, too_large)
        return None

    def process_exception(self, request: HtmxRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, DATABASE_TROUBLE):
            logger.error("The database failed a request: %s", exception)
            # Rendered without the request: the usual page would ask the database again.
            return HttpResponse(render_to_string("500.html", {"message": NOT_SAVED}), status=503)
        return show(request, exception) if isinstance(exception, Refusal) else None


def show(request: HtmxRequest, refusal: Refusal) -> HttpResponse:
    if wants_json(request):
        return JsonResponse(refusal.as_json(), status=refusal.status)
    context = {"refusal": refusal}
    if request.htmx:
        return reswap(render(request, "parts/refusal_toast.html", context), "none")
    back = request.headers.get("Referer", "")
    if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
        messages.error(request, str(refusal.message))
        return HttpResponseRedirect(back)
    return render(request, "refused.html", context, status=refusal.status)
