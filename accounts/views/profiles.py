from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    public = User.objects.named(username).filter(kind__in=[User.Kind.MEMBER, User.Kind.BOT], is_active=True)
    return render(request, "profile.html", {"player": get_object_or_404(public)})
