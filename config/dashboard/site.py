from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.entrance import guests
from accounts.moderation import reports
from accounts.social import presence
from config import __version__
from config.dashboard import activity, backup_download, gold, timings
from config.doctor import examination
from config.models import JobRun
from config.operating import disks, schema
from core import clock
from gameplay.matches import uptime
from gameplay.models import Match


class OperatorsSite(admin.AdminSite):
    site_header = site_title = "Together Uno"
    index_title = _("Dashboard")
    index_template = "admin/dashboard.html"
    site_url = f"{settings.UNO_SUB_PATH}/"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("doctor/", self.admin_view(self.doctor), name="doctor"),
            path("backup/", self.admin_view(sensitive_post_parameters()(self.backup)), name="backup"),
            *super().get_urls(),
        ]

    def doctor(self, request: HttpRequest) -> HttpResponse:
        return render(request, "admin/dashboard/findings.html", {"findings": examination.by_title})

    def backup(self, request: Any) -> HttpResponseBase:
        return backup_download.page(request, self.each_context(request))

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        # The site's own page says what a guest would lose, and frees their seat.
        if guests.of_browser(request):
            return redirect_to_login(reverse("admin:index"))
        return super().login(request, extra_context)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, figures() | (extra_context or {}))


def figures() -> dict[str, Any]:
    timings.share()
    recent, runs = activity.last_days(), JobRun.objects.in_bulk()
    gold_today, gold_lately = gold.flows(since=recent[-1].date), gold.flows(since=recent[0].date)
    return {
        "now": clock.now(),
        "online": len(presence.people_online()),
        "live_tables": Match.objects.filter(due_at__isnull=False).count(),
        "clock_running": uptime.current().clock_running,
        "open_reports": reports.open_reports().count(),
        "moves": timings.last_hour("moves"),
        "clocks": timings.last_hour("clocks"),
        "gold_today": gold.total(gold_today),
        "gold_flows": gold_lately,
        "gold_total": gold.total(gold_lately),
        "days": recent,
        "players_plot": activity.plot([(day.date, day.players) for day in recent]),
        "matches_plot": activity.plot([(day.date, day.matches) for day in recent]),
        "disk": disks.disk_of(settings.UNO_DATA_DIR),
        "backup_disk": disks.disk_of(settings.UNO_BACKUP_DIR),
        "database_bytes": schema.database_bytes(),
        "backs_up_nightly": bool(settings.UNO_BACKUP_DIR),
        "backup": runs.get(JobRun.Job.BACKUP),
        "audit": runs.get(JobRun.Job.AUDIT),
        "version": __version__,
        "is_scaled": bool(settings.REDIS_URL),
        "database": connection.display_name,
    }
