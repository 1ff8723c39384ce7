from django.urls import path, register_converter
from django.views.generic import TemplateView

from accounts.access import user_required
from gameplay import result_views, rules_views, views
from gameplay.coach import views as coach
from gameplay.replay.views import match_record, replay_page

register_converter(rules_views.DeckInPath, "deck")

urlpatterns = [
    path("rules/", rules_views.how_to_play, name="rules"),
    path("rules/full/", rules_views.full_rules, name="full_rules"),
    path("rules/gold/", TemplateView.as_view(template_name="rules/gold.html"), name="gold_rules"),
    path(
        "rules/tournaments/",
        TemplateView.as_view(template_name="rules/tournaments.html"),
        name="tournament_rules",
    ),
    path("rules/<deck:deck>/", rules_views.deck_rules, name="deck_rules"),
    path("bots/", views.house_bots, name="house_bots"),
    path("matches/<int:match_id>/", views.match_page, name="match"),
    path("matches/<int:match_id>/give-up/", views.give_up, name="match_give_up"),
    path("matches/<int:match_id>/hands/", result_views.hands, name="match_hands"),
    path("matches/<int:match_id>/gains/", result_views.gains, name="match_gains"),
    path("matches/<int:match_id>/deal/", result_views.deal, name="match_deal"),
    path("matches/<int:match_id>/replay/", replay_page, name="replay"),
    path("matches/<int:match_id>/review/", coach.review_page, name="review"),
    path("matches/<int:match_id>/review/marks/", coach.marks, name="review_marks"),
    path("matches/<int:match_id>/retry/<int:version>/", coach.retry, name="retry"),
    path("api/matches/<int:match_id>/review/", coach.review_as_json, name="api_review"),
    path("matches/<int:match_id>/record.json", match_record, name="match_record"),
    path(
        "matches/live/",
        TemplateView.as_view(template_name="gameplay/live_match_refresh.html"),
        name="live_match_link",
    ),
    path(
        "matches/recent/",
        user_required(TemplateView.as_view(template_name="gameplay/own_recent_matches.html")),
        name="recent_matches",
    ),
]
