from django.urls import path
from django.views.generic import TemplateView

from gameplay import views
from gameplay.replay.views import match_record, replay_page

urlpatterns = [
    path("matches/<int:match_id>/", views.match_page, name="match"),
    path("matches/<int:match_id>/give-up/", views.give_up, name="match_give_up"),
    path("matches/<int:match_id>/replay/", replay_page, name="replay"),
    path("matches/<int:match_id>/record.json", match_record, name="match_record"),
    path(
        "matches/live/",
        TemplateView.as_view(template_name="gameplay/live_match_refresh.html"),
        name="live_match_link",
    ),
]
