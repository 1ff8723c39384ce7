"""The moderators' pages."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import UserRequest, moderator_required
from accounts.identity import names
from accounts.models import User
from accounts.moderation import log, renaming, reports, silence, suspension
from accounts.moderation.forms import ReasonForm, RenameForm, SilenceForm, SuspendForm
from core.pages import ROWS, page_of
from core.refusals import Refusal
from core.requests import whole_number_in

FORMS: dict[str, type[ReasonForm]] = {"rename": RenameForm, "mute": SilenceForm, "suspend": SuspendForm}


@require_safe
@moderator_required
def queue(request: UserRequest) -> HttpResponse:
    query = names.tidy(request.GET.get("q", ""))
    context = {
        "page": page_of(request, reports.queue(request.user)),
        "open_count": reports.waiting_for(request.user).count(),
        "query": query,
        "found": _search(query),
    }
    return render(request, "accounts/moderation/queue.html", context)


@require_safe
@moderator_required
def log_page(request: UserRequest) -> HttpResponse:
    return render(request, "accounts/moderation/log.html", {"acts": page_of(request, log.acts())})


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def person(request: UserRequest, user_id: int) -> HttpResponse:
    subject = get_object_or_404(User, pk=user_id)
    do = request.POST.get("do", "")
    forms = {
        name: form(request.POST if name == do else None, auto_id=f"{name}-%s") for name, form in FORMS.items()
    }
    form = forms.get(do)
    if request.method == "POST" and (form is None or form.is_valid()):
        seen = whole_number_in(request.POST.get("seen", ""))
        try:
            _act(do, form, subject=subject, by=request.user, up_to=seen)
        except Refusal as refusal:
            if form is None:
                raise
            form.add_error("name" if "name" in refusal.reason else None, str(refusal.message))
        else:
            messages.success(request, _("Done, and noted in the log."))
            return redirect("moderation_queue") if do == "dismiss" else redirect(request.path)
    about = reports.readable_by(request.user).filter(subject=subject).select_related("reporter")
    context = {
        "subject": subject,
        "objection": log.objection(subject, request.user),
        "forms": forms,
        "seen": about.filter(closed_at=None).values_list("pk", flat=True).last(),
        "open": page_of(request, about.filter(closed_at=None), "open"),
        "closed": page_of(request, about.exclude(closed_at=None).order_by("-pk"), "closed"),
        "acts": page_of(request, log.acts().filter(subject=subject), "acts"),
    }
    return render(request, "accounts/moderation/person.html", context)


@transaction.atomic
def _act(do: str, form: ReasonForm | None, *, subject: User, by: User, up_to: int) -> None:
    if subject.is_deleted and do != "dismiss":
        raise Refusal("deleted", _("That account has been deleted."), status=409)
    match do, form:
        case "rename", RenameForm():
            renaming.rename(user=subject, by=by, **form.cleaned_data)
        case "mute", SilenceForm():
            silence.mute(user=subject, by=by, reason=form.cleaned_data["reason"], until=form.until)
        case "suspend", SuspendForm():
            suspension.suspend(user=subject, by=by, reason=form.cleaned_data["reason"], until=form.end)
        case "unmute", _form:
            silence.unmute(user=subject, by=by)
        case "reinstate", _form:
            suspension.reinstate(user=subject, by=by)
        case "dismiss", _form:
            reports.dismiss(subject=subject, by=by, up_to=up_to)
        case _unknown:
            raise Refusal("malformed", _("The site could not read that request."))
    if form:
        reports.close(subject=subject, up_to=up_to)


def _search(query: str) -> list[User]:
    if not names.could_be_one(query):
        return []
    named = Q(folded_name__contains=names.fold(query)) & ~Q(kind=User.Kind.GUEST)
    found = User.objects.filter(named | Q(display_name__icontains=query)).exclude(kind=User.Kind.DELETED)
    return list(found.order_by("-pk")[:ROWS])
