from django.urls import include, path

from rooms.views import api, door, invitations, moving, orders, play

in_a_room = [
    path("", door.room_page, name="room"),
    path("qr.png", door.qr_code, name="room_qr"),
    path("join/", door.join, name="room_join"),
    path("leave/", orders.leave, name="room_leave"),
    path("ready/", orders.ready, name="room_ready"),
    path("not-ready/", orders.not_ready, name="room_not_ready"),
    path("rematch/", orders.rematch, name="room_rematch"),
    path("start/", orders.start, name="room_start"),
    path("settings/", orders.change_setting, name="room_settings"),
    path("side/", orders.choose_side, name="room_side"),
    path("bots/", orders.add_bot, name="room_add_bot"),
    path("members/<int:member_id>/level/", orders.set_bot_level, name="room_bot_level"),
    path("members/<int:member_id>/remove/", orders.remove, name="room_remove"),
    path("members/<int:member_id>/let-back/", orders.let_back, name="room_let_back"),
    path("members/<int:member_id>/seat/<slug:key>/", moving.private_link, name="room_seat"),
    path("claim/", moving.claim, name="room_claim"),
    path("claim/wait/", moving.await_answer, name="room_claim_wait"),
    path("claim/withdraw/", moving.withdraw_claim, name="room_claim_withdraw"),
    path("claim/answer/", orders.answer_claim, name="room_claim_answer"),
    path("friends/", invitations.friends_to_invite, name="room_friends"),
    path("invite/", orders.invite, name="room_invite"),
    path("say/", orders.say, name="room_say"),
    path("mute/", orders.mute, name="room_mute"),
]

urlpatterns = [
    path("play/", play.play, name="play"),
    path("play/stay/", play.stay, name="queue_stay"),
    path("play/away/", play.step_away, name="queue_away"),
    path("play/cancel/", play.cancel, name="queue_cancel"),
    path("play/decline/", play.decline_partner, name="partner_decline"),
    path("rooms/", door.by_code, name="room_find"),
    path("rooms/new/", door.new, name="room_new"),
    path("rooms/<str:code>/", include(in_a_room)),
    path("invitations/", invitations.listing, name="invitations"),
    path("invitations/decline/", invitations.decline, name="invitation_decline"),
    path("api/me/", api.me, name="api_me"),
    path("api/rooms/<str:code>/", api.room, name="api_room"),
    path("api/rooms/<str:code>/join/", api.join, name="api_room_join"),
    path("api/rooms/<str:code>/leave/", api.leave, name="api_room_leave"),
]
