from django.urls import path
from django.views.generic import TemplateView

from gameplay import views

urlpatterns = [
    path("matches/<int:match_id>/", views.match_page, name="match"),
    path(
        "matches/live/",
        TemplateView.as_view(template_name="gameplay/live_match_refresh.html"),
        name="live_match_link",
    ),
]
