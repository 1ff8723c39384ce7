from django.urls import path

from rooms.views import api, play

urlpatterns = [
    path("play/", play.play, name="play"),
    path("play/stay/", play.stay, name="queue_stay"),
    path("play/away/", play.step_away, name="queue_away"),
    path("play/cancel/", play.cancel, name="queue_cancel"),
    path("play/decline/<int:user_id>/", play.decline_partner, name="partner_decline"),
    path("api/me/", api.me, name="api_me"),
]
