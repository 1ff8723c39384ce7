from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from config.operating import health

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html"), name="home"),
    path("guides/deal/", TemplateView.as_view(template_name="guides/deal.html"), name="deal_guide"),
    path("guides/bots/", TemplateView.as_view(template_name="guides/bots.html"), name="bot_guide"),
    path("guides/online/", TemplateView.as_view(template_name="guides/online.html"), name="online_guide"),
    path("healthz", health.healthz, name="healthz"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("economy.urls")),
    path("", include("gameplay.urls")),
    path("", include("rooms.urls")),
]
